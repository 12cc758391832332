"""Everyday words that could be taken for names. Model-written, unaccented."""

# Far more often grammar than a name, so in doubt even where a child is called that.
_HELPING_VERBS = "can may will"
_GRAMMAR = "al an do ha he her me mi my no so son su to tu yes yo you"
_ALSO_NAMES = """
    ace amber an angel apple april art ash august autumn baby baker banks bear bee bell berry best
    big bill bird black blue bob book boy brave brook brooks brown buddy bush can candy carol cash
    chance charity chase cherry chip clay cliff cook crystal daisy dawn day dean destiny do doe
    don dot dream drew eve faith fern field fisher ford forest fox frank free gene girl glory gold
    good grace grant gray green grey guy ha hall harmony hazel he heaven her hill holly honey
    honor hope house hunter iris ivy jack jade jay journey joy june just justice king lake lane
    legend liberty lily little long love low ma major man mark max may me melody mercy miles
    miracle moon my nick no north ocean olive page park pat patience peace pearl penny pepper
    piper poppy power price prince princess promise queen rain ray read red reed rice rich river
    rob robin rock rocky rose royal ruby sage sandy scout see serenity short silver sky small snow
    so son song star stone storm story strong sue summer sun sunny to trinity true violet wade
    walker ward west white will willow win winter wise wolf wood wren yes you young
    al alba alegria alma amor blanca campos cielo clara consuelo cruz dolores dulce esperanza
    estrella feliz flor flores gloria leo leon linda luna luz mar mia mira paloma paz perla reina
    reyes rey rio rios rocio rosa salvador santos sol soledad torres victoria
"""
_LIKE_NAMES = """
    all and any are ask but did for got had has him his how its let mad met mom mrs new not now
    one our out ran sad sat saw say she the two was way who why con del ese los mas por que una
    able alone also amen anger angle angry area back ball been being bella belly brain call came
    care carry chair class close come cool dance data date days does done draw dying each early
    easy else even ever every face fair fall feel fell fill fine full game games gave give goal
    goes going grade group hand happy hard have held help here hold hole home hour hurry idea jump
    just keep kind know last late later lazy lean left less life like line live lone look lose
    lost luck lucky lunch made main make mama many marry math maybe mean meet mile milk mine miss
    money more most move much name near need next nice none note once only open papa part pass
    plan play real rest role room rule safe said sail same sand seat seen self sent share shy
    some sorry stay talk tall team tell than that their them then there these they this those
    time today tried true turn very wall want well went were what when while wild with work
    ella ellos esta hola mala mano mesa nada nina nino para pero sala sola solo tema toda todo
"""
# These often have a capital, or open a sentence as a name would, and are not a classmate.
_NOT_NAMES = """
    monday tuesday wednesday thursday friday saturday sunday january february march july september
    october november december lunes martes miercoles jueves viernes sabado domingo today tomorrow
    yesterday morning afternoon night week weekend spring fall winter christmas easter eid diwali
    halloween hanukkah ramadan thanksgiving birthday english spanish american america mexico god
    mom mommy mother mum dad daddy father stepmom stepdad grandma grandpa grandmother grandfather
    granny nana aunt auntie uncle brother sister sibling cousin family parent guardian caregiver
    mama mami papa papi abuela abuelo tia tio hermano hermana familia maestra maestro
    cuando pero porque ella ellos quien todos nadie
    student child children kid client member peer friend classmate group class team adult teacher
    counselor therapist facilitator principal nurse aide staff writer people school office room
    recess lunch math science reading writing music gym library homework bus zoom
    where thing effort friendship she it we
    they him his hers our their its who which both each none another other others
    everyone everybody everything someone somebody something nobody nothing anyone often sometimes
    always never usually again already almost after before first finally still however because but
    anger sadness fear worry feeling mood affect behavior attention attendance participation
    progress response session activity discussion topic question answer card game plan goal skill
    rule turn check note calm im ive id ill ok okay just good day little long love best free short
    small strong read see true big low win story house boy girl man baby brave
"""
# The word after one of these is a grown-up's name.
_TITLES = """
    mr mrs ms mx miss dr doctor coach officer principal nurse pastor aunt auntie uncle grandma
    grandpa sr sra srta senor senora senorita maestra maestro tia tio abuela abuelo
"""
# The word before one of these is somebody who does something.
_AFTER_A_NAME = """
    always and ate bit broke came did didn does doesn felt gave gets goes got had has hit hits hurt
    is keeps kicks left likes lost made makes never pushes put ran said sat says stole takes threw
    told took wants was wasn went won
"""

HELPING_VERBS = frozenset(_HELPING_VERBS.split())
GRAMMAR = frozenset(_GRAMMAR.split())
ALSO_NAMES = HELPING_VERBS | GRAMMAR | frozenset(_ALSO_NAMES.split())
TITLES = frozenset(_TITLES.split())
NOT_NAMES = TITLES | frozenset(_NOT_NAMES.split())
COMMON = ALSO_NAMES | NOT_NAMES | frozenset(_LIKE_NAMES.split())
AFTER_A_NAME = frozenset(_AFTER_A_NAME.split())
