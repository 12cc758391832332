"""First names that are common in American schools, and seldom mean anything else.

One of these looks like a name even in lower case. Model-written, unaccented.
"""

_NAMES = """
    aaliyah aarav aaron abby abdul abdullah abel abigail abraham ada adalyn adam addie addison
    adeline aditya adrian adriana ahmad ahmed aidan aiden aisha alaina alan alana albert alberto
    alec alejandra alejandro alex alexa alexander alexandra alexia alexis alfredo ali alice alicia
    alina aliyah allie allison alondra alvin alyssa amanda amara amari amaya amber amelia amina amir
    amira amy ana anahi ananya anastasia anaya andre andrea andres andrew andy angela angelica
    angelina angelo angie anika aniyah ann anna annabelle anne annie anthony antonio anya arabella
    araceli ari aria ariana arianna ariel arjun arlo armando armani arthur arturo arya asher ashley
    ashton athena aubree aubrey audrey aurora austin ava avery axel ayden ayla bailey barbara
    beatriz beau beckett becky bella ben benjamin bennett benny bentley beth bethany bianca billy
    blake bobby braden bradley brady brandon braxton brayden brenda brendan brett bria brian briana
    brianna bridget brielle brittany brock brody brooke brooklyn bruno bryan bryce bryson cade caden
    caitlin caleb callie calvin camden cameron camila camille carl carla carlos carly carmen
    carolina caroline carson carter casey cassidy cassie catalina catherine cecilia cesar chad
    charles charlie charlotte chelsea chloe chris christina christopher cindy claire clara claudia
    clayton cody colby cole colin collin colton connor cooper cora corey courtney cristian cynthia
    daisy dakota dalton damian damien damon dan dana daniel daniela danielle danny dante darius
    darnell dave david davion dean deandre declan delilah demarcus denise dennis derek deshawn
    desmond destiny dev devin devon diana diego dominic donovan dylan easton eddie edgar eduardo
    edward edwin elena eli eliana elias elijah elise eliza elizabeth elle ellie elliot elliott
    eloise elsa elsie emerson emery emilia emiliano emilio emily emma emmanuel emmett enrique enzo
    eric erica erick erik erin ernesto esmeralda esteban esther ethan eva evan evelyn everett everly
    evie ezekiel ezra fabian farah fatima felipe felix fernanda fernando finley finn fiona francisco
    frankie fred freddie freya gabby gabe gabriel gabriela gabriella gael garrett gavin gemma george
    gerardo gia gianna giovanni giselle gloria grace gracie graham grayson greg greyson guadalupe
    guillermo gustavo gwen hadley hailey haley hamza hana hank hannah harley harper harrison harry
    hassan hayden hazel hector heidi helen henry holden holly hudson hugo ian ibrahim imani ines
    iris isaac isabel isabela isabella isabelle isaiah isla ismael ivan ivy izzy jace jack jackie
    jackson jacob jacqueline jada jade jaden jaiden jaime jake jalen jamal jamari james jameson
    jamie jane janelle jared jasmine jason jasper javier jax jaxon jaxson jay jayce jayda jayden
    jayla jaylen jazmin jeff jenna jennifer jenny jeremiah jeremy jerry jesse jessica jessie jimena
    jimmy joanna joaquin jocelyn joe joel joey john johnny jon jonah jonathan jordan jordyn jorge
    jose joseph josephine josh joshua josiah josie josue juan juana judah jude julia julian juliana
    julie juliet julio justin kaden kai kaiden kaitlyn kaleb kamari kara kareem karen karina karla
    kate katelyn katherine katie kayden kayla kaylee keisha keith kelly kelsey kendall kendra
    kennedy kenneth kenny kevin khalil khloe kiara kim kimberly kingston kinsley kira kyle kylie
    kyrie lacey laila lana landon larry laura lauren layla leah leila leilani lena leo leon leonardo
    leslie levi lexi liam lila liliana lillian lilly lily lincoln linh lisa liz lizzie logan lola
    lorenzo louis luca lucas lucia lucy luis luisa lukas luke luna lupita lydia lyla mackenzie macy
    maddie maddox maddy madeline madelyn madison mae maeve maggie makayla malachi malia malik mandy
    manuel marco marcos marcus margaret maria mariah mariam mariana marina mario marisol marissa
    marley martha martin mary maryam mason mateo matias matt matteo matthew mauricio max maximiliano
    maxwell maya mckenna megan mei melanie melissa mia micah michael michelle miguel mike mikey mila
    miley millie milo miranda miriam mohamed mohammed molly monica morgan muhammad mya myles nadia
    naomi nasir natalia natalie natasha nate nathan nathaniel nayeli nevaeh nia nicholas nick nico
    nicolas nicole noah noel noelle nolan noor nora norah nyla oliver olivia ollie omar oscar owen
    pablo paige paola parker patricia patrick paul paula payton pearl pedro penelope peter peyton
    philip phoebe piper poppy preston priya quentin quinn rachel raelynn rafael rahul ramon randy
    raquel raul raymond reagan rebecca reese regina remy renata rhett ricardo richard ricky riley
    robbie robert roberto rocio rodrigo rohan ronan rory rosie rowan ruben ruby ruth ryan ryder
    rylee sabrina sadie salvador sam samantha samir sammy samuel sandra santiago sara sarah sasha
    saul savannah sawyer scarlett scott sean sebastian selena sergio seth shane shawn shelby sienna
    sierra silas simon simone skylar skyler sofia sophia sophie spencer stella stephanie stephen
    steve steven susan sydney talia tanner tara taylor terrell tessa thea theo theodore thiago
    thomas tiana tiffany tim timmy timothy toby todd tom tomas tommy tony travis trent trevor trey
    tristan troy tucker ty tyler tyrone tyson uriel valentina valeria valerie vanessa vera veronica
    victor victoria vincent violet vivian wade walter waylon wesley weston william willow wren wyatt
    xander xavier ximena xiomara yahir yara yaretzi yasmin yesenia yusuf zach zachary zack zaid
    zander zane zara zayden zion zoe zoey zuri
"""

FIRST_NAMES = frozenset(_NAMES.split())
