"""Everyday words that are also names, or one letter away from one. Model-written, unaccented."""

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

ALSO_NAMES = frozenset(_ALSO_NAMES.split())
COMMON = ALSO_NAMES | frozenset(_LIKE_NAMES.split())
