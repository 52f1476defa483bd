### Every word that Runaway shows, in French. This translation is model-written, and no native speaker has reviewed it.

language-name = Français
list-and = { $most } et { $last }
thousands-separator = { "\u00A0" }
decimal-separator = ,
text-encoding = La ligne { $line } contient des lettres illisibles. Enregistre le fichier en texte UTF-8 et réessaie.

## Models

model-fault-in-file = { $file } : { $fault }
model-place-line = { $file }, ligne { $line }
model-place-part = { $file }, pour { $part }
model-json = Il y a une erreur ici : { $reason }.
json-wrong-kind = il y a { $found } là où il faut { $wanted }
json-missing = il manque "{ $key }"
json-twice = "{ $key }" figure deux fois
json-unknown = "{ $found }" ne fait pas partie de { $known }
json-count = un nombre entier, 0 ou plus
json-whole-number = un nombre entier
json-number = un nombre
json-text = un texte entre guillemets
json-truth = true ou false
json-list = une liste entre crochets
json-list-of = une liste de { $count }
json-object = des clés et des valeurs entre accolades
model-missing-mesh = { $mesh } n’est pas dans le dossier du modèle.
model-no-model = Il n’y a pas de modèle ici. Runaway lit le glTF, le VRM, l’OBJ, le STL et le VRML. Pour tout autre format, exporte un fichier .glb.
model-only-animations = Il a des animations, mais pas de formes. Dépose-le sur un personnage qui a les mêmes os.
model-cannot-rig = On ne peut pas faire ça à cette partie.
model-is-repeated = { $repeat } vient de { $part }. Retire d’abord { $repeat }.
model-node-without-source = "node" a besoin d’un "source" en haut du modèle, pour y prendre le nœud.
model-node-used-twice = Deux parties prennent le nœud { $node }. Utilise "copy" pour la deuxième.
model-bad-scale = "scale" doit être un nombre plus grand que 0.
model-bad-directions = "forward" et "up" doivent suivre des axes différents.
model-too-far = Quelque chose est à plus de 100 km de l’origine du modèle. Vérifie les nombres, ou règle "scale".
model-too-deep = Les parties peuvent s’emboîter sur { $most } niveaux au plus.
model-old-gltf = C’est du glTF 1.0. Exporte-le à nouveau en glTF 2.0.
model-glb-cut-short = Ce fichier glTF n’est pas entier : il en manque la fin.
model-not-zip = Ce n’est pas un fichier zip complet ({ $reason }).
model-not-stl = Ce fichier STL n’est pas entier. Il a peut-être été tronqué.
model-needs-extension = Ce fichier a besoin de { $extension }, que Runaway ne sait pas lire. Exporte-le sans cette option.
model-short-buffer = { $buffer } est incomplet, ou vient d’une autre version de ce fichier.
model-no-triangles = Sa scène n’a aucune surface à montrer.
model-undecodable = Impossible de décompresser les données de { $item } ({ $reason }).
model-missing-texture = Il manque la texture { $texture }, donc les couleurs sont unies.
model-missing-materials = Ses couleurs sont dans { $file }, qui manque.
model-broken-texture = La texture { $texture } n’est pas une image PNG, JPEG ou WebP complète, donc les couleurs sont unies.
model-huge-texture = La texture { $texture } fait plus de { $most } pixels de côté, donc les couleurs sont unies.
model-too-many-textures = Il y a trop de grandes textures : { $texture } est laissée de côté. Réduis-les.
model-scaled = Il mesurait { $from } m, et mesure maintenant { $to } m pour aller sur la scène.
model-centred = Il était loin de son origine, et y a été ramené.
model-turned = Il ne regardait pas vers l’avant, et a été tourné.
model-guessed-pivot = Le pivot de { $part } n’était pas à son point d’attache, donc Runaway en a deviné un.
model-loose-segments = Ces { $count } fichiers sont devenus les parties d’un seul modèle. Relie-les dans l’éditeur de squelette.
model-unknown-key = "{ $key }" ne veut rien dire ici.
model-unused-file = Aucune partie n’utilise ce fichier.
model-cameras = Ses caméras ne sont pas utilisées.
model-animations = { $count ->
        [one] Son animation est proposée comme mouvement.
       *[other] Ses { $count } animations sont proposées comme mouvements.
    } Seuls les rotations de ses parties et le déplacement de l’ensemble sont gardés.
vrml-not-97 = Il doit commencer par « #VRML V2.0 utf8 ». Enregistre-le en VRML97, qu’on appelle aussi VRML 2.
vrml-cut-short = Le fichier se termine sans fermer un crochet, une accolade ou un guillemet. Il est peut-être incomplet.
vrml-unexpected = « { $found } » n’a pas sa place ici.
vrml-unknown-name = USE { $name } arrive avant tout DEF { $name }.
vrml-count = { $field } a besoin de { $count ->
        [one] { $count } nombre
       *[other] { $count } nombres
    }.
vrml-bad-index = { $field } désigne un élément qui n’est pas dans sa liste.
vrml-skipped = Ces types de nœuds sont ignorés : { $nodes }.
model-other-scenes = Seule sa scène par défaut est utilisée.
model-points-and-lines = Les points et les lignes ne sont pas affichés.
model-morph-targets = Les clés de forme restent comme dans le fichier.
model-other-maps = Le relief, les reflets et la lueur ne sont pas affichés.
model-smaller-textures = Ses textures sont affichées à { $most } pixels de côté au plus, pour qu’elles tiennent toutes.
model-extension = L’extension { $extension } n’est pas utilisée.
model-summary = { $parts ->
        [0] Un objet
        [one] { $parts } partie
       *[other] { $parts } parties
    }, avec { $triangles } triangles
model-missing-file = Ce fichier n’est pas dans le dossier du modèle.
model-unreadable = Impossible de lire ce fichier. { $reason }
model-newer-format = Ce modèle est au format { $format }, qui demande un Runaway plus récent.
model-unknown-base = Il étend { $base }, mais aucun modèle ne porte ce nom.
model-extends-itself = En suivant "extends", on tourne en rond.
model-extends-with-parts = Un modèle qui en étend un autre prend son squelette, donc il ne peut pas avoir aussi "parts".
model-bad-part-name = "{ $part }" ne peut pas être le nom d’une partie. Utilise des lettres, des chiffres et _, et commence par une lettre.
model-two-parts = Deux parties voisines s’appellent { $part }. Renomme l’une des deux.
model-backwards-limit = Une limite de { $part } est à l’envers. Écris-la ainsi : [minimum, maximum].
model-unknown-original = { $part } répète { $original }, mais aucune partie de ce nom ne vient avant dans la même liste.
model-same-point = { $first } et { $second } s’attachent au même point. Donne un "at" à l’une des deux.
model-too-many-parts = Un modèle peut avoir { $most } parties au plus.
model-too-many-triangles = Un modèle peut avoir { $most } triangles au plus.
model-too-large = Un modèle peut faire { $megabytes } Mo au plus.
model-not-gltf = Ce n’est pas un fichier glTF complet ({ $reason }).
model-missing-buffer = Il a besoin de { $buffer }, qui n’est pas dans le dossier du modèle.
model-no-such-node = Il n’a aucun nœud nommé { $node }.
model-damaged = Le fichier est abîmé à cet endroit : { $item }.

## Mistakes in a program

fault-with-fix = { $fault } Voulais-tu dire { $right } ?
fault-unreadable = { $reason }
fault-strange-letter = On ne peut pas utiliser { $letter } ici. Si ça fait partie d’un texte, mets le texte entre guillemets.
fault-unclosed-text = Il manque le guillemet à la fin de ce texte.
fault-unclosed-bracket = Une parenthèse ou un crochet reste ouvert. Ferme avec { $closer }
fault-number-too-big = Ce nombre est trop grand.
fault-expected-symbol = Il manque « { $symbol } » ici.
fault-expected-value = Il manque une valeur ici.
fault-expected-name = Il manque un nom ici.
fault-unexpected = { $found } n’a pas sa place ici. Manque-t-il une virgule ou une parenthèse ?
fault-reserved-word = « { $word } » est un mot réservé de Runaway, donc il ne peut pas servir de nom.
fault-single-equals = Pour demander si deux choses sont égales, écris == avec deux signes.
fault-decimal-comma = Écris les nombres décimaux avec un point, pas une virgule : { $number }
fault-body-on-same-line = Mets ce qui suit le deux-points sur la ligne d’après, décalé de quatre espaces.
fault-does-nothing = Cette ligne calcule quelque chose, mais n’en fait rien.
fault-unknown-block = Une ligne ne peut pas commencer ainsi par « { $word } ».
fault-cannot-assign = Avec =, on ne peut changer qu’une variable ou un élément de liste. Pour déplacer ou tourner quelque chose, utilise une commande.
fault-missing-body = Il faut des lignes sous ce bloc, décalées de quatre espaces. Écris pass pour le laisser vide.
fault-unexpected-indent = Cette ligne est décalée, mais celle du dessus ne finit pas par un deux-points.
fault-uneven-indent = Cette ligne n’est pas alignée avec celles du dessus.
fault-arm-without-if = Un elif ou un else doit venir juste après un if ou un elif.
fault-nested-too-deep = Il y a trop de choses emboîtées. La limite est de { $most } niveaux de blocs ou de parenthèses.
fault-too-many-blocks = Ce programme est trop long. La limite est de { $most } blocs.
fault-too-many-characters = Il y a trop de personnages. La limite est de { $most }.
fault-empty-slot = Cette case est vide. Remplis-la.
fault-top-level-only = « { $word } » ne peut pas aller dans un autre bloc. Sors-le au niveau principal.
fault-setting-not-written = Il faut écrire ici { $wanted }, sans calcul, car la scène est préparée avant que le programme démarre.
fault-setting-unused = Le modèle { $model } n’utilise pas « { $keyword } ».
fault-second-scene = Il y a déjà une ligne scene. Pour changer le décor en cours de route, utilise sky, ground, weather ou fog.
fault-second-equipment = Runaway n’utilise que { $first }. Pour regarder d’un autre endroit, ajoute une vue et passe à cette vue.
fault-no-equipment = La scène n’a pas encore de « { $name } ». Clique dessus dans l’Arbre des personnages, ou tape : add { $name } = { $name }()
fault-no-such-file = Ce projet n’a aucun fichier nommé « { $file } ». Dépose-le sur la page pour l’ajouter.
fault-not-for-model = Le modèle { $model } n’a pas de « { $command } ».
fault-out-of-range = Il faut une valeur entre { $least } et { $most }.
fault-removed = { $name } n’est plus sur la scène. Demande d’abord si ce personnage existe.
fault-carries-itself = { $carrier } ne peut pas porter { $rider }, car cela reviendrait à se porter soi-même.
fault-carried-too-deep = On ne peut pas faire monter plus de { $most } choses les unes sur les autres.
fault-faces-itself = { $name } ne peut pas rester face à { $other }, qui tourne toujours en même temps.
fault-not-points = Il faut ici { $wanted }.
fault-too-few-points = Une courbe a besoin d’au moins deux points.
fault-too-many-points = Une courbe ou un chemin peut avoir { $most } points au plus.
fault-point-out-of-order = Le point { $place } de la courbe doit venir plus tard que le précédent.
fault-bad-mask = Un masque compte de 2 à { $most } nombres, comme [1, 3, 3, 1]. La somme de ceux de rang impair ne doit pas faire 0, ni celle de ceux de rang pair.
fault-name-taken = Le nom { $name } est déjà pris. Choisis-en un autre.
fault-unknown-model = Aucun modèle ne s’appelle { $name }.
fault-broken-model = Le modèle { $name } est inutilisable. { $reason }
fault-model-not-here = Le modèle { $name } est encore en train de se charger.
fault-model-warning = Dans le modèle { $name } : { $reason }
fault-unknown-kind = { $name } n’est ni un modèle, ni l’un des mots number, text, boolean, list, character et part.
fault-unknown-name = Rien ici ne s’appelle { $name }.
fault-unknown-function = Aucune fonction ne s’appelle { $name }.
fault-unknown-command = Aucune commande ne s’appelle { $name }.
fault-move-not-copied = { $name } est un mouvement tout prêt, et ce programme n’en a pas encore de copie. Ajoute-le une fois depuis les commandes du personnage.
fault-unknown-event = Aucun événement ne s’appelle { $name }.
fault-unknown-part = { $owner } n’a aucune partie nommée { $name }.
fault-needs-brackets = Ce n’est pas fini. Il faut des parenthèses après une commande ou une fonction : { $name }(…)
fault-needs-subject = Dis qui doit faire « { $name } » : mets devant un personnage ou une partie, puis un point.
fault-needs-no-subject = { $name } ne se met pas après un point. Écris { $name }({ $subject }, …)
fault-no-such-axis = La partie { $part } { $turns } seulement, donc elle ne peut pas faire « { $command } ».
fault-only-the-body = Seul un personnage entier peut faire « { $command } », et { $part } n’est qu’une partie.
fault-missing-argument = { $name } a besoin d’une valeur pour « { $param } ».
fault-too-many-arguments = { $name } ne prend { $most ->
        [0] rien entre ses parenthèses
        [one] qu’une valeur
       *[other] que { $most } valeurs
    }.
fault-needs-keyword = { $name } a besoin de savoir à quoi sert cette valeur. Écris { $keyword }={ $value }
fault-unknown-keyword = { $name } n’a aucun réglage nommé « { $keyword } ».
fault-given-twice = « { $keyword } » est donné deux fois.
fault-wrong-model = { $name } est fait pour le modèle { $wanted }, mais ceci est le modèle { $found }.
fault-wrong-argument = { $name } attend ici { $wanted }, mais ceci est { $found }.
fault-not-a-choice = « { $word } » n’est pas { $wanted }. Choisis parmi : { $choices }.
fault-gives-no-value = { $name } ne renvoie pas de valeur, et ne peut donc pas remplir une case.
fault-value-unused = { $name } donne une valeur, mais rien ne l’utilise ici.
fault-any-out-of-place = « any » ne marche qu’en deuxième position dans touching ou on touch.
fault-not-shared-variable = Seule une variable partagée par tout le programme peut s’afficher sur la scène.
fault-cannot-change = { $name } n’est pas une variable, donc on ne peut pas lui donner de valeur. Choisis un autre nom.
fault-event-needs-text = Écris ceci comme un texte entre guillemets, par exemple "space" ou "partez".
fault-function-in-event = Un événement ne peut pas appeler { $name }, car une fonction peut prendre du temps. Utilise une variable.
fault-break-outside-loop = break sort d’une boucle, mais celui-ci n’est pas dans une boucle.
fault-break-in-branch = break ne peut pas sortir d’une boucle depuis l’intérieur d’un bloc simultané.
fault-return-outside-function = return termine une fonction, mais celui-ci n’est pas dans une fonction.
fault-return-in-branch = return ne peut pas terminer une fonction depuis l’intérieur d’un bloc simultané.
fault-nobody-listens = Rien n’attend le message "{ $message }".
fault-wrong-type = Ceci attend { $wanted }, mais a reçu { $found }.
fault-unset = { $name } n’a pas encore de valeur. Donne-lui-en une avant de t’en servir.
fault-divide-by-zero = On ne peut pas diviser par zéro.
fault-not-finite = Le résultat est trop grand pour être un nombre.
fault-negative-root = Un nombre négatif n’a pas de racine carrée.
fault-amount-too-big = Ce nombre est trop grand. La limite pour un angle, une distance ou une durée est de { $most }.
fault-negative-time = Une durée ne peut pas être négative. Mets 0 seconde ou plus.
fault-index-out-of-range = Il n’y a pas d’élément { $index }. { $count ->
        [0] La liste est vide.
        [one] La liste n’a qu’un élément, à l’indice 0.
       *[other] La liste a { $count } éléments, de l’indice 0 à { $last }.
    }
fault-index-not-whole = Il n’y a pas d’élément { $index }. L’indice d’une liste doit être un nombre entier.
fault-empty-list = Cette liste est vide, donc elle n’a ni minimum ni maximum.
fault-list-inside-itself = Une liste ne peut pas aller dans elle-même.
fault-calls-too-deep = La fonction { $name } est appelée sans cesse, sans jamais finir. La limite est de { $most } appels emboîtés. Lui manque-t-il un if pour s’arrêter ?
fault-too-many-scripts = Trop de choses se passent en même temps. La limite est de { $most } scripts et branches.
fault-too-many-items = Les listes et les textes sont devenus trop grands. La limite est de { $most } éléments et lettres en tout.
fault-met-limit = { $part } ne peut pas faire « { $axis } » au-delà de sa limite de { $degrees }°, et s’arrête donc là.
fault-too-busy = L’exécution a été abandonnée, car elle travaillait depuis trop longtemps. Cette boucle finit-elle un jour ? Utilise --until pour continuer quand même.
fault-too-much-output = La sortie a atteint sa limite de { $megabytes } Mo, donc la suite est laissée de côté.

verb-yaw = tourne
verb-pitch = penche
verb-roll = bascule

kind-number = un nombre
kind-text = un texte
kind-truth = vrai ou faux
kind-list = une liste
kind-list-or-text = une liste ou un texte
kind-character = un personnage
kind-part = une partie
kind-character-or-part = un personnage ou une partie
kind-any = n’importe quel personnage d’un modèle
kind-value = une valeur
kind-direction = une direction
kind-ease = une allure
kind-key = une touche
kind-colour = une couleur
kind-sky = un ciel
kind-ground = un sol
kind-weather = un type de météo
kind-sound = un son
kind-instrument = un instrument
kind-channel = une chose qu’une courbe peut changer
kind-curvekind = un type de courbe
kind-curve = une liste d’instants avec leurs valeurs, comme [[0, 0], [1, 45]]
kind-path = une liste de positions en x et z, comme [[1, 1], [0, 2]]
kind-keys = une lettre, un chiffre, space, enter, left, right, up et down
kind-variable = une variable
kind-model = un modèle

preset-hello = Salut !
preset-message = partez

## Motion capture, and animations in models

bvh-at-line = Ligne { $line } : { $fault }
bvh-expected = Il y a « { $found } » ici, là où un fichier BVH a { $wanted }.
bvh-cut-short = Le fichier se termine là où devrait venir { $wanted }. Il est peut-être incomplet.
bvh-wrong-count = Cette image a { $found } nombres, mais les articulations ont { $wanted } canaux.
bvh-too-few-frames = Le fichier se termine après { $found } de ses { $wanted } images. Il est peut-être incomplet.
bvh-no-motion = Il n’y a aucune image de mouvement.
bvh-bad-frame-time = Une image doit durer entre 0,0001 et 10 secondes.
bvh-too-many-joints = Il y a plus de { $most } articulations.
bvh-too-long = C’est trop long. Un mouvement peut durer jusqu’à { $minutes } minutes.
motion-dropped = { $count ->
        [one] { $count } canal qui fait glisser, redimensionne ou déforme une partie a été laissé de côté.
       *[other] { $count } canaux qui font glisser, redimensionnent ou déforment des parties ont été laissés de côté.
    }
motion-more = { $count } de plus
motion-unused = Ces articulations bougent, mais sont laissées de côté : { $joints }.
motion-slides = Ces articulations glissent aussi, et seule leur rotation est gardée : { $joints }.
motion-upside-down = L’interprète a la tête en bas presque tout le temps. Si ce n’est pas voulu, exporte à nouveau le mouvement avec Y vers le haut.
motion-unplayed = Aucune articulation n’a été trouvée pour ces parties, donc elles restent au repos : { $parts }.
motion-no-limbs = Les noms de ses articulations n’ont permis de reconnaître ni bras ni jambes. Dépose le fichier dans l’éditeur pour les associer toi-même.
motion-no-performer = Le modèle { $model }, qui devait le jouer, est abîmé.
motion-title = Capture de mouvement
motion-for = { $file } contient { $seconds } s de mouvement. Il deviendra une fonction que { $name } jouera.
motion-for-new = { $file } contient { $seconds } s de mouvement. Il deviendra une fonction, et une personne sera ajoutée pour la jouer.
motion-use = Ajouter au programme
motion-match = Associer les articulations
motion-one-at-a-time = Les mouvements s’ajoutent un par un. Voici le premier.
preset-animation = animation
preset-who = who
preset-performer = ada

## Exporting

export-too-large = Le fichier dépasserait { $megabytes } Mo. Exporte un passage plus court.
export-too-long = Un export peut durer jusqu’à { $minutes } minutes.
export-no-picture = Une image n’a pas pu être compressée.
export-no-graphics = L’affichage s’est arrêté en route. Réessaie.
export-too-many-blocks = Il y a trop de blocs pour une seule image. Replies-en quelques-uns et réessaie.
export-title = Exporter
export-video = Vidéo
export-video-help = Avec les bulles, la météo et le son. On voit par la caméra si la scène en a une, et sinon de là où tu regardes maintenant.
export-gif = GIF
export-gif-help = Une petite image animée en boucle, sans le son.
export-page = Page web
export-page-help = Un seul fichier HTML qui se joue dans n’importe quel navigateur, sans connexion. Il contient les personnages, les images et les sons, et un jeu reste jouable.
export-page-no-template = Le fichier { $file } du site est absent ou abîmé. Préviens la personne qui s’en occupe.
export-scene = Image de la scène
export-scene-help = L’instant qu’on voit maintenant sur la scène, en PNG.
export-blocks = Image des blocs
export-blocks-help = Tout le programme en PNG. Les blocs repliés restent repliés.
export-blocks-name = { $name } blocs
export-more = Pour d’autres logiciels
export-gltf = Animation 3D (.glb)
export-gltf-help = Les personnages et leurs mouvements en glTF, pour Blender ou un moteur de jeu.
export-vrml = Monde VRML (.wrl)
export-vrml-help = Les personnages et leurs mouvements en VRML97.
export-csv = Tableau (.csv)
export-csv-help = La position et les angles de chaque articulation à chaque image, pour un tableur.
export-cannot-run = Le programme a une erreur à corriger avant de pouvoir être lancé.
export-as-played = Il reprend les touches et les clics de la dernière fois que tu l’as lancé.
export-play-first = Ce programme attend des touches ou des clics. Lance-le d’abord, et l’export reprendra les tiens.
export-endless = Ce programme ne s’arrête pas tout seul. Combien de secondes veux-tu ?
export-length = Durée
export-720 = Normal (720p)
export-1080 = Grand (1080p)
export-frames = { $count } images par seconde
export-loops = En boucle
export-once = Une fois
export-start = Exporter
export-progress = Export en cours… { $percent } %
export-stay = Garde cet onglet au premier plan jusqu’à la fin.
text-left-out = L’onglet Texte contient une erreur : ce que tu as tapé depuis est laissé de côté. Corrige-la d’abord pour l’inclure.
export-run-fails = Le programme s’arrête sur une erreur à { $time } : { $reason }
export-going-on = L’export continue. Appuie sur Annuler pour l’arrêter.
export-stopped = L’export a été arrêté, et aucun fichier n’a été créé.
export-saved = { $file } est dans tes téléchargements.
export-left-words = Les bulles, les titres et les mots des panneaux sont laissés de côté.
export-left-sounds = Les sons sont laissés de côté.
export-left-scenery = Le ciel, le sol et la météo sont laissés de côté.
export-left-lights = Le soleil et les lampes n’éclairent pas.
export-left-fades = Les couleurs et l’opacité restent comme au départ, et tout apparaît ou disparaît d’un coup.
export-left-zoom = La caméra garde son zoom de départ.
export-left-bending = La peau ne se plie pas : chaque morceau suit un seul os.
file-too-large = Ce fichier est trop gros. La limite est de { $megabytes } Mo.

## Files and links

file-empty = Ce fichier est vide.
file-cut-short = Ce projet est incomplet : il manque la fin.
file-not-a-project = Ce n’est pas un projet Runaway. Choisis un fichier qui finit par .runaway ou .rwy.
file-damaged = Ce projet est abîmé à la ligne { $line } de son fichier : { $reason }.
file-damaged-program = Ce projet est abîmé à la ligne { $line } de son programme. { $reason }
file-damaged-model = Ce projet est abîmé dans { $file }, un fichier de son modèle { $model }.
file-damaged-medium = La copie de { $file } dans le projet est abîmée.
refusal-too-large = Les modèles, images et enregistrements d’un projet peuvent faire { $megabytes } Mo en tout, au plus. Retires-en un d’abord.
file-newer = Ce projet est au format { $format }, d’un Runaway plus récent. Celui-ci lit jusqu’au format { $known }.
file-damaged-link = Ce lien est abîmé, ou il en manque la fin. Redemande le lien entier.

## Edits that cannot be made

refusal-gone = Ce bloc n’est plus là.
refusal-into-itself = Un bloc ne peut pas aller dans lui-même.
refusal-top-level-only = Les fonctions et les événements ne peuvent pas aller dans un autre bloc.
refusal-arm-alone = Un « sinon » reste avec son « si ». Prends le bloc « si » en entier.
refusal-bad-name = Dans un nom, utilise des lettres, des chiffres et _, et commence par une lettre.
refusal-lesson-needs-name = Cette leçon connaît { $name } sous ce nom. Quitte d’abord la leçon pour le changer.
refusal-name-built-in = { $name } veut déjà dire quelque chose dans Runaway. Choisis un autre nom.
refusal-not-neighbours = Choisis des blocs qui se suivent.
refusal-leaves-function = Ces blocs ont un break ou un return qui ne marcherait pas dans une fonction à part.
refusal-shares-local = Ces blocs donnent une valeur à { $name }, dont les blocs autour ont aussi besoin. Prends-les aussi.
refusal-keeps-local = Ces blocs gardent { $name } d’un tour de boucle au suivant. Choisis toute la boucle.
refusal-nothing-to-change = Ça ne changerait rien à ces blocs.
refusal-line-changed = Quelqu’un d’autre a changé cette ligne, donc ta modification ne convient plus.
refusal-changed-since = Quelqu’un d’autre y a travaillé depuis, donc ça reste comme c’est.
refusal-damaged = Cette modification est abîmée, donc elle n’a pas été faite.
message-other-format = Cette modification est au format { $format }, d’un autre Runaway. Celui-ci lit le format { $known }.
message-missing-files = Cette modification a besoin d’un fichier qui n’est pas encore arrivé.

## Blocks. Each gap is a slot. In a palette, a gap that is left out takes the one word before it away too.

block-yaw = { $subject } tourner { $switch } { $degrees } en { $seconds } { $ease }
block-pitch = { $subject } pencher { $switch } { $degrees } en { $seconds } { $ease }
block-roll = { $subject } basculer { $switch } { $degrees } en { $seconds } { $ease }
block-yaw-to = { $subject } tourner { $switch } { $degrees } en { $seconds } { $ease }
block-pitch-to = { $subject } pencher { $switch } { $degrees } en { $seconds } { $ease }
block-roll-to = { $subject } basculer { $switch } { $degrees } en { $seconds } { $ease }
block-by = de
block-to = jusqu’à
block-reset = { $subject } au repos en { $seconds } { $ease }
block-move = { $subject } aller { $direction } { $metres } en { $seconds } { $ease }
block-move-to = { $subject } aller à x { $x } y { $y } z { $z } en { $seconds } { $ease }
block-face = { $subject } faire face à { $other } en { $seconds } { $ease }
block-keep-on-ground = { $subject } rester au sol { $keep }
block-say = { $subject } dire { $text } pendant { $seconds }
block-think = { $subject } penser { $text } pendant { $seconds }
block-colour = { $subject } couleur { $colour } en { $seconds } { $ease }
block-opacity = { $subject } opacité { $amount } en { $seconds } { $ease }
block-hide = { $subject } cacher en { $seconds } { $ease }
block-show = { $subject } montrer en { $seconds } { $ease }
block-size = { $subject } taille { $times } en { $seconds } { $ease }
block-stretch = { $subject } étirer { $times } en { $seconds } { $ease }
block-write = { $subject } écrire { $text }
block-look-at = { $subject } regarder { $other } en { $seconds } { $ease }
block-follow = { $subject } suivre { $other } en { $seconds } { $ease }
block-zoom = { $subject } zoom { $times } en { $seconds } { $ease }
block-cut-to = { $subject } passer à { $view }
block-glide-to = { $subject } glisser vers { $view } en { $seconds } { $ease }
block-brightness = { $subject } luminosité { $times } en { $seconds } { $ease }
block-switch-off = { $subject } éteindre en { $seconds } { $ease }
block-switch-on = { $subject } allumer en { $seconds } { $ease }
block-scene = décor ciel { $sky } sol { $ground } météo { $weather } brume { $fog }
block-sky = ciel { $sky } en { $seconds } { $ease }
block-ground = sol { $ground } en { $seconds } { $ease }
block-weather = météo { $weather } en { $seconds } { $ease }
block-fog = brume { $amount } en { $seconds } { $ease }
block-lightning = éclair
block-play-sound = jouer le son { $sound } volume { $volume }
block-make-sound = { $subject } faire le son { $sound } volume { $volume }
block-play-note = jouer la note { $note } sur { $instrument } pendant { $seconds }
block-stop-sounds = couper les sons
block-hold = { $subject } tenir { $thing }
block-drop = { $subject } tomber rebond { $bounce }
block-throw = { $subject } lancer { $speed } angle { $degrees } rebond { $bounce }
block-points = { $count ->
        [one] { $count } point
       *[other] { $count } points
    }
block-ride = { $subject } monter sur { $other }
block-let-go = { $subject } lâcher
block-keep-facing = { $subject } rester face à { $other } en { $seconds } { $ease }
block-stop-facing = { $subject } ne plus faire face
block-curve = { $subject } courbe { $what } { $points } { $kind } masque { $mask } boucler { $wrap }
block-follow-path = { $subject } suivre le chemin { $points } boucler { $wrap } en { $seconds } { $ease }
block-copy = copie de { $subject }
block-remove = { $subject } retirer
block-read-copies = { $subject } copies
block-read-exists = { $subject } existe
block-read-size = { $subject } taille
block-read-opacity = { $subject } opacité
block-print = afficher { $text }
block-title = titre { $text }
block-wait = attendre { $seconds }
block-wait-until = attendre que { $test }
block-stop = tout arrêter
block-stop-others = arrêter les autres scripts
block-on-start = au départ
block-on-key = quand on presse { $key }
block-on-click = au clic sur { $part }
block-on-touch = quand { $part } touche { $other }
block-on-near = quand { $part } approche { $other } à { $metres }
block-on-every = toutes les { $seconds }
block-on-message = au message { $message }
block-send = envoyer { $message }
block-distance-to = { $subject } distance à { $other }
block-touching = { $subject } touche { $other }
block-read-x = { $subject } x
block-read-y = { $subject } y
block-read-z = { $subject } z
block-read-yaw = { $subject } angle tourné
block-read-pitch = { $subject } angle penché
block-read-roll = { $subject } angle basculé
block-read-parts = { $subject } parties
block-read-side = { $subject } côté
block-read-time = temps
block-key-down = touche { $key } enfoncée
block-any = tout { $model }
block-random = hasard de { $a } à { $b }
block-round = arrondir { $number }
block-floor = partie entière de { $number }
block-abs = sans signe { $number }
block-sqrt = racine carrée de { $number }
block-sin = sin { $degrees }
block-cos = cos { $degrees }
block-min = minimum de { $a } { $b }
block-max = maximum de { $a } { $b }
block-min-of-list = minimum dans { $list }
block-max-of-list = maximum dans { $list }
block-append = ajouter { $item } à { $list }
block-len = longueur de { $list }
block-range = suite { $count }
block-range-from = suite de { $a } jusqu’à { $b }
block-show-variable = montrer variable { $variable }
block-hide-variable = cacher variable { $variable }
block-iterative = itératif
block-iterative-subtitle = l’un après l’autre
block-simultaneous = simultané
block-simultaneous-subtitle = tout à la fois
block-forever = sans fin
block-while = tant que { $test }
block-if = si { $test }
block-elif = sinon si { $test }
block-else = sinon
block-break = quitter la boucle
block-repeat = répéter { $count } fois
block-for = pour chaque { $variable } dans { $list }
block-simultaneous-for = simultané pour chaque { $variable } dans { $list }
block-def = définir { $name }
block-return = renvoyer { $value }
block-return-nothing = revenir
block-local = local { $name } = { $value }
block-set = mettre { $target } à { $value }
block-increase = augmenter { $target } de { $value }
block-decrease = diminuer { $target } de { $value }
block-list = liste
block-item = élément { $index } de { $list }
block-more = et { $count } de plus
block-switched-off = (désactivé)

operator-and = et
operator-or = ou
operator-not = non
operator-remainder = mod

unit-degrees = { $number }°
unit-metres = { $number } m
unit-seconds = { $number } s
unit-speed = { $number } m/s
unit-times = × { $number }
unit-note = { $number } ({ $name })
unit-note-names = Do Do# Ré Ré# Mi Fa Fa# Sol Sol# La La# Si

choice-true = vrai
choice-false = faux
choice-forward = en avant
choice-backward = en arrière
choice-left = à gauche
choice-right = à droite
choice-up = en haut
choice-down = en bas
choice-gentle = douce
choice-linear = linéaire
choice-ease-in = accélérer
choice-ease-out = ralentir
choice-anticipate = avec élan
choice-overshoot = dépasser
choice-bounce = rebondir
choice-red = rouge
choice-orange = orange
choice-yellow = jaune
choice-green = vert
choice-blue = bleu
choice-purple = violet
choice-pink = rose
choice-brown = marron
choice-gold = doré
choice-white = blanc
choice-grey = gris
choice-black = noir
choice-original = original
choice-meadow = prairie
choice-desert = désert
choice-snow = neige
choice-night = nuit
choice-space = espace
choice-sunset = crépuscule
choice-floor = plancher
choice-clear = beau temps
choice-rain = pluie
choice-storm = orage
choice-pop = pop
choice-ding = ding
choice-boing = boing
choice-whoosh = souffle
choice-thud = boum
choice-click = clic
choice-coin = pièce
choice-buzz = bzzz
choice-whistle = sifflet
choice-fanfare = fanfare
choice-cheer = bravos
choice-creak = grincement
choice-thunder = tonnerre
choice-piano = piano
choice-flute = flûte
choice-bell = cloche
choice-guitar = guitare
choice-beep = bip
choice-yaw = tourner
choice-turn = virer
choice-pitch = pencher
choice-roll = basculer
choice-x = x
choice-y = y
choice-z = z
choice-colour = couleur
choice-opacity = opacité
choice-size = taille
choice-subdivision = subdivision
choice-natural = lisse
choice-catmull-rom = Catmull-Rom
choice-bezier = Bézier
choice-b-spline = B-spline
choice-key-space = espace
choice-key-enter = entrée
choice-key-left = flèche gauche
choice-key-right = flèche droite
choice-key-up = flèche haut
choice-key-down = flèche bas

param-degrees = degrés
param-seconds = secondes
param-ease = allure
param-direction = direction
param-metres = mètres
param-x = x
param-y = y
param-z = z
param-yaw = tourner
param-part = partie
param-other = autre
param-keep = garder
param-text = texte
param-test = test
param-key = touche
param-message = message
param-model = modèle
param-variable = variable
param-number = nombre
param-a = premier
param-b = deuxième
param-list = liste
param-item = élément
param-count = combien
param-pitch = pencher
param-roll = basculer
param-size = taille
param-width = largeur
param-height = hauteur
param-depth = profondeur
param-colour = couleur
param-opacity = opacité
param-shown = visible
param-brightness = luminosité
param-zoom = zoom
param-amount = quantité
param-times = fois
param-view = vue
param-sky = ciel
param-ground = sol
param-weather = météo
param-fog = brume
param-sound = son
param-volume = volume
param-note = note
param-instrument = instrument
param-thing = chose
param-bounce = rebond
param-speed = vitesse
param-what = quoi
param-points = points
param-kind = type
param-wrap = boucler
param-mask = masque

category-turning = Rotations
category-moving = Bouger
category-looks = Aspect
category-camera = Caméra et lumières
category-scene = Décor
category-sound = Son
category-together = Ensemble
category-physics = Physique
category-curves = Courbes
category-copies = Copies
category-control = Contrôle
category-events = Événements
category-sensing = Détecter
category-maths = Maths
category-lists = Listes
category-variables = Variables
category-functions = Fonctions

preset-variable = score
preset-list = choses
preset-function = ma_fonction
preset-pose = pose
preset-own-model = my_{ $model }
preset-item = nombre
preset-part = partie
preset-local = locale
preset-copy = jumeau
preset-parameter = valeur
preset-comment = Que fait cette partie ?
preset-score = Score :{ " " }

## What each block does

help-yaw = Tourne autour de l’axe vertical. Un angle positif tourne vers la gauche du personnage.
help-pitch = Penche en avant ou en arrière. Un angle positif penche en avant une partie qui est debout.
help-roll = Bascule sur le côté. Un angle positif bascule vers la droite du personnage une partie qui est debout.
help-yaw-to = Tourne jusqu’à atteindre cet angle.
help-pitch-to = Penche jusqu’à atteindre cet angle.
help-roll-to = Bascule jusqu’à atteindre cet angle.
help-reset = Remet au repos la partie et tout ce qui en dépend. Un personnage garde sa place et reste tourné du même côté.
help-move = Déplace le personnage depuis sa place, selon le côté où il est tourné.
help-move-to = Déplace le personnage en ligne droite jusqu’à un point.
help-colour = Peint un personnage, une partie ou une lumière. Accepte un mot, ou un texte comme "#ff8800". « original » enlève la peinture.
help-opacity = Le rend transparent, avec tout ce qui y est attaché : 0 est invisible et 1 est opaque. On peut encore le toucher.
help-hide = Le fait disparaître en fondu. On ne peut ni toucher ce qui est caché, ni cliquer dessus.
help-show = Fait revenir ce qui était caché.
help-size = L’agrandit ou le rétrécit à partir des pieds : 2 est le double de sa taille normale.
help-stretch = Plus de 1 le rend grand et mince. Moins de 1 l’écrase et l’élargit.
help-write = Change les mots d’un panneau.
help-look-at = Tourne et penche la caméra pour mettre quelque chose au milieu de l’image.
help-follow = Regarde quelque chose, puis l’accompagne. Pour arrêter, utilise « lâcher » ou passe à une vue.
help-zoom = Fait paraître les choses plus proches sans bouger : 2 est deux fois plus grand.
help-cut-to = Saute à une vue enregistrée.
help-glide-to = Vole en douceur jusqu’à une vue enregistrée.
help-brightness = Augmente ou baisse la lumière du soleil ou d’une lampe : 1 est la normale.
help-switch-off = Éteint le soleil ou une lampe.
help-switch-on = Rallume le soleil ou une lampe.
help-scene = L’aspect de la scène avant le départ. Un programme a une seule ligne de ce genre, au niveau principal.
help-sky = Change le ciel, et la lumière avec. Ça peut être une image à toi.
help-ground = Change le sol. Ça peut être une image à toi.
help-weather = Déclenche ou arrête la pluie, la neige ou un orage.
help-fog = Cache ce qui est loin : 0 est sans brume et 1 est une brume épaisse.
help-lightning = Un seul éclair, tout doux. Il n’est pas montré à ceux qui ont demandé moins d’animations à leur ordinateur.
help-play-sound = Lance un son, et continue sans attendre. Ça peut être un enregistrement à toi.
help-make-sound = Lance un son qui vient d’ici, donc on l’entend moins de loin.
help-play-note = Joue une note, et attend sa fin. 60 est le do du milieu, et 1 de plus donne la touche suivante du piano.
help-stop-sounds = Coupe tous les sons en cours.
help-hold = Désormais, cette chose va partout où va cette partie. Elle ne se met pas en place toute seule.
help-ride = Désormais, il va partout où va sa monture. Il ne se met pas en place tout seul.
help-let-go = Descend de sa monture. S’il n’en a pas, pose tout ce qu’il tient.
help-keep-facing = Se tourne face à quelque chose, et le reste quand l’un des deux bouge.
help-stop-facing = Met fin à « rester face à ».
help-drop = Le laisse tomber et rebondir, et attend qu’il s’arrête. Avec un rebond de 0 il reste au sol, et avec 1 il ne s’arrête jamais.
help-throw = Le lance droit devant lui, ou devant celui qui le tient, et attend qu’il s’arrête.
help-curve = Fait passer un angle, une position, une couleur, l’opacité ou la taille par des points dans le temps. Avec « boucler », la courbe finit comme elle a commencé, prête à se répéter.
help-follow-path = Passe en douceur par des points au sol, en regardant où il va. Avec « boucler », il revient à son point de départ.
help-copy = En crée un autre, tel qu’il est. Garde-le dans une variable pour lui donner des commandes.
help-remove = Le retire de la scène jusqu’à la fin de l’exécution. Ensuite, ses commandes ne font plus rien.
help-read-copies = La liste de ses copies qui n’ont pas été retirées.
help-read-exists = Vrai tant qu’il n’est pas retiré.
help-read-size = Combien de fois il fait sa taille normale.
help-read-opacity = De 0 pour invisible à 1 pour opaque.
help-face = Tourne le personnage au plus court pour faire face à quelqu’un.
help-keep-on-ground = Tant que c’est vrai, garde au sol la partie la plus basse du personnage, pour qu’il descende quand ses jambes se plient.
help-say = Montre une bulle de parole.
help-think = Montre une bulle de pensée.
help-print = Écrit une ligne dans le Moniteur de parcours.
help-title = Écrit en travers de la scène jusqu’au titre suivant. Un texte vide l’efface.
help-wait = Ne fait rien pendant un moment.
help-wait-until = Attend que le test soit vrai.
help-stop = Termine l’exécution.
help-stop-others = Termine tous les autres scripts et branches, et laisse leurs commandes là où elles en sont.
help-on-start = S’exécute quand tu appuies sur Lancer, en même temps que le script principal.
help-on-key = S’exécute quand on presse la touche, et recommence si elle est encore enfoncée à la fin.
help-on-click = S’exécute quand on clique sur la partie, ou sur ce qui en dépend.
help-on-touch = S’exécute chaque fois que les deux commencent à se toucher.
help-on-near = S’exécute chaque fois que les deux s’approchent à cette distance.
help-on-every = S’exécute encore et encore, à cet intervalle.
help-on-message = S’exécute quand le message est envoyé.
help-send = Démarre tous les blocs « au message » de ce message, et continue.
help-distance-to = Le nombre de mètres entre les deux pivots.
help-touching = Dit si le premier, ou ce qui en dépend, chevauche le deuxième ou ce qui en dépend.
help-read-x = La position de son pivot dans la largeur de la scène, en mètres.
help-read-y = La hauteur de son pivot, en mètres.
help-read-z = La position de son pivot vers l’avant de la scène, en mètres.
help-read-yaw = De combien il est tourné en ce moment, en degrés.
help-read-pitch = De combien il est penché en ce moment, en degrés.
help-read-roll = De combien il est basculé en ce moment, en degrés.
help-read-parts = La liste des parties qui en dépendent directement.
help-read-side = 1 pour une partie à la gauche du personnage, −1 à sa droite, et 0 au milieu.
help-read-time = Les secondes écoulées depuis que tu as appuyé sur Lancer.
help-key-down = Dit si la touche est enfoncée.
help-any = N’importe quel autre personnage de ce modèle. Il va dans un bloc « touche ».
help-random = Un nombre entre les deux. Si les deux sont entiers, il est entier, bornes comprises.
help-round = L’entier le plus proche. Les demis s’éloignent de zéro.
help-floor = L’entier égal ou juste en dessous.
help-abs = Le nombre sans son signe moins.
help-sqrt = Le nombre qui, multiplié par lui-même, donne celui-ci.
help-sin = Le sinus d’un angle en degrés.
help-cos = Le cosinus d’un angle en degrés.
help-min = Le plus petit de deux nombres ou plus.
help-max = Le plus grand de deux nombres ou plus.
help-min-of-list = Le plus petit nombre d’une liste.
help-max-of-list = Le plus grand nombre d’une liste.
help-append = Ajoute un élément à la fin d’une liste.
help-len = Le nombre d’éléments d’une liste, ou de lettres d’un texte.
help-range = Une liste d’autant de nombres, en comptant à partir de 0.
help-range-from = Une liste qui compte à partir du premier nombre, et s’arrête avant le deuxième.
help-show-variable = Montre une variable et sa valeur sur la scène.
help-hide-variable = Enlève une variable de la scène.
help-iterative = L’un après l’autre : chaque bloc à l’intérieur attend le précédent.
help-simultaneous = Tout à la fois : les blocs à l’intérieur démarrent ensemble.
help-while = Exécute les blocs à l’intérieur encore et encore, tant que le test est vrai.
help-if = Exécute les blocs à l’intérieur seulement si le test est vrai.
help-if-else = Exécute un groupe de blocs si le test est vrai, et l’autre sinon.
help-repeat = Exécute les blocs à l’intérieur ce nombre de fois.
help-forever = Exécute les blocs à l’intérieur encore et encore, sans fin.
help-for = Exécute les blocs à l’intérieur une fois pour chaque élément d’une liste, tour à tour.
help-simultaneous-for = Exécute les blocs à l’intérieur pour tous les éléments d’une liste, en même temps.
help-break = Quitte la boucle où il se trouve.
help-comment = Une note pour les humains. Elle ne fait rien.
help-arithmetic = Fait un calcul. Clique sur le signe pour le changer.
help-comparison = Compare deux valeurs. Clique sur le signe pour le changer.
help-logic = Réunit deux tests en un seul.
help-not = Vrai quand le test est faux.
help-negate = Le même nombre avec le signe opposé.
help-join = Colle un texte à une autre valeur.
help-variable = La valeur que garde cette variable. Glisse-la dans une case.
help-set = Donne une nouvelle valeur à une variable.
help-increase = Ajoute un nombre à une variable.
help-decrease = Enlève un nombre à une variable.
help-local = Crée une variable qui n’appartient qu’à ce script ou à cette fonction.
help-list = Une liste de valeurs. Utilise + et − pour changer sa longueur.
help-item = Un élément d’une liste. Le premier est l’élément 0.
help-set-item = Change un élément d’une liste.
help-call = Exécute ta fonction.
help-call-value = Exécute ta fonction, et vaut ce qu’elle renvoie.
help-return = Termine la fonction. La valeur mise ici est ce qu’elle renvoie.
help-move-function = Un mouvement tout prêt. Quand tu l’utilises, sa fonction est copiée dans ton programme, où tu peux la changer.

sign-reset = au repos
sign-hold = approche-le d’abord
sign-drop = monte-le d’abord
sign-sun-round = faire le tour
sign-sun-rises = se lever
sign-sun-sets = se coucher
sign-turn-left = tourner à gauche
sign-turn-right = tourner à droite
sign-tip-forward = pencher en avant
sign-tip-back = pencher en arrière
sign-tip-left = basculer à gauche
sign-tip-right = basculer à droite
sign-twist-left = pivoter à gauche
sign-twist-right = pivoter à droite
sign-swing-forward = vers l’avant
sign-swing-back = vers l’arrière
sign-swing-left = vers la gauche
sign-swing-right = vers la droite
sign-swing-inward = vers l’intérieur
sign-swing-outward = vers l’extérieur
sign-lift-outward = lever de côté
sign-raise = lever
sign-lower = baisser

## The editor

bar-product = Runaway
bar-name = Projet
bar-file = Fichier
bar-examples = Exemples
bar-lessons = Leçons
bar-settings = Réglages
quality-heading = Qualité de l’image
quality-automatic = Automatique
quality-best = La meilleure
quality-medium = Moyenne
quality-fastest = La plus rapide
language-heading = Langue
language-model-written = Les traductions sont écrites par un modèle d’IA.
language-not-fetched = Impossible de charger cette langue. Vérifie la connexion.

order-play-or-pause = Lancer ou mettre en pause
order-stop = Arrêter
order-step = Avancer au bloc suivant
order-step-back = Reculer au bloc précédent
order-loop = Jouer en boucle ce qu’on voit
order-breakpoint = Pause ici (point d’arrêt)
order-run-to-block = Lancer jusqu’à ce bloc
order-jump-to-block = Aller au moment où il agit
order-pose-by-hand = Pose à la main
order-undo = Annuler
order-redo = Rétablir
order-took-away = Ça a enlevé { $count ->
        [one] { $count } bloc ou personnage
       *[other] { $count } blocs
    }.
order-save-file = Enregistrer dans un fichier
order-export = Exporter une vidéo ou une image…
order-save-text = Enregistrer en texte
order-save-starter = Enregistrer comme base, sans pose à la main
order-open-file = Ouvrir un fichier…
order-new = Nouveau projet
order-projects = Mes projets…
order-restore-points = Versions précédentes…
order-share = Partager
order-see-inside = Voir le programme
order-shortcuts = Raccourcis clavier
order-switch-theme = Clair ou sombre
order-gallery = Ajouter un personnage
order-show-everything = Tout montrer
order-describe = Décrire la scène
order-go-to-tree = Aller aux personnages
order-go-to-palette = Aller aux commandes de la partie
order-go-to-selector = Aller au choix des blocs
order-go-to-program = Aller au programme
order-go-to-stage = Aller à la scène
order-go-to-timeline = Aller à la frise
order-try = Essayer ces blocs seuls
order-cut = Couper
order-copy = Copier
order-paste = Coller
order-duplicate = Dupliquer
order-delete = Supprimer
order-select-all = Tout sélectionner
order-move-up = Monter
order-move-down = Descendre
order-switch-off = Désactiver ou activer
order-fold = Replier ou déplier
order-note = Ajouter un commentaire
order-mirror = Inverser gauche et droite
order-faster = Deux fois plus vite
order-slower = Deux fois moins vite
order-unwrap = Sortir les blocs
order-make-function = En faire une fonction…

tab-parts = Parties
tab-commands = Commandes
tab-program = Programme
tab-stage = Scène
tab-monitor = Moniteur
tab-divider = Ajuster les panneaux
tab-bin = Dépose ici pour jeter

tree-title = Arbre des personnages
tree-empty = Tes personnages, et toutes leurs parties, apparaîtront ici.
tree-loading = chargement…
tree-open = Montrer les parties de { $part }
tree-close = Cacher les parties de { $part }
tree-camera = caméra
tree-sun = soleil
tree-scenery = ciel et météo
tree-stage = Caméra, soleil et météo

gallery-title = Galerie
gallery-close = Fermer la galerie
gallery-hint = Glisses-en un sur le sol, ou clique dessus pour le poser sur l’anneau violet. Pour utiliser un modèle à toi, dépose ses fichiers glTF, VRM, OBJ ou STL sur la page.
gallery-own = Utiliser un modèle à toi…
gallery-characters = Personnages
gallery-props = Objets

scenery-title = Ciel et météo
scenery-close = Fermer ciel et météo
scenery-own = Une image ou un son…
scenery-commands = Pour les changer dans ton histoire

media-unreadable = Ce navigateur ne peut pas ouvrir { $file }. Essaie un PNG ou un JPEG pour une image, et un MP3 ou un WAV pour un son.
media-replaced = { $file } a remplacé celui qui était là.
media-is-sky = { $file } est maintenant le ciel. Tu peux aussi en faire le sol.
media-view-saved = Vue enregistrée sous le nom { $name }. La caméra peut maintenant y passer ou y glisser.

graph-region = Graphique
graph-curve = Courbe
graph-path = Chemin, vu de dessus
graph-close = Fermer le graphique
graph-wrap = Boucler
graph-kind = Type de courbe : { $kind }
graph-previous = Point précédent
graph-next = Point suivant
graph-time = Temps
graph-value = Valeur
graph-add = Ajouter un point
graph-delete = Supprimer ce point
graph-limit = au-delà de la limite de l’articulation
graph-start = départ
graph-place = { $name } : { $x } ; { $z }
graph-playhead = Tête de lecture
graph-help = Points. Clique pour en ajouter un, et fais-le glisser pour le déplacer. Les flèches déplacent le point sélectionné, et Suppr l’enlève.
graph-point = Point { $place } : { $first } ; { $second }

part-commands = Commandes
part-moves = Mouvements tout prêts
part-tumbles = Saltos et culbutes
part-posed = Les mots correspondent à la pose à cet endroit de ton programme.
part-page = Type de commandes : { $page }
part-first = Les bases
part-more = Autres mouvements
part-starts-at = Au départ
part-put-here = Amener à ma vue
part-look-through = Regarder de là
part-save-view = Garder ma vue
part-remove = Retirer { $name }
part-removed = { $name } a quitté la scène. Annuler fait revenir { $name }.
part-model = Le modèle de { $name }
part-rig = Ouvrir l’éditeur de squelette
part-recast = Changer en { $model }
part-swap = Changer sa forme…

arrival-failed = Le modèle n’a pas été ajouté. { $reason }
arrival-not-gltf = Runaway ne sait pas lire ce genre de fichier 3D. Exporte-le en glTF (.glb), et utilise ce fichier.
arrival-warnings = { $model } est là. { $warnings }
arrival-missing = { $model } a besoin d’autres fichiers. { $warnings } Dépose ce qui manque sur la page.
arrival-strays = Le modèle n’utilise pas { $files }. Pour ajouter un fichier au projet, dépose-le seul.
arrival-more = L’éditeur de squelette en montre { $count } de plus.
arrival-guessed = { $count ->
        [one] { $count } pivot n’était
       *[other] { $count } pivots n’étaient
    } pas sur une articulation, donc Runaway a deviné. Vérifie dans l’éditeur de squelette.
arrival-swapped = { $name } a de nouvelles parties. Annuler remet les anciennes.
arrival-moves = { $count ->
    [one] { $name } a un nouveau mouvement.
   *[other] { $name } a { $count } nouveaux mouvements.
}
arrival-completed = Ce fichier fait maintenant partie de { $model }.
arrival-needs-file = Il faut encore un fichier
arrival-needs-file-hint = Il a sans doute été enregistré à côté du modèle. Choisis-le, ou dépose-le ici.
arrival-choose = Choisir le fichier…

rig-title = Éditeur de squelette
rig-done = Fini
rig-parts = Parties du modèle
rig-form = Réglages du squelette
rig-hint = Clique sur une partie, dans la liste ou sur la scène, pour changer son articulation. Les changements sont enregistrés dans ce projet, et Annuler les défait.
rig-for-one = Ne changer que { $name }
rig-for-all = Changer les { $count } de ce modèle
rig-fixed = { $part } (fixe)
rig-download = Télécharger son dossier
rig-not-downloaded = Impossible de créer le dossier. { $reason }
rig-size = Taille
rig-height = Hauteur
rig-length = Longueur
rig-forward = Où est l’avant
rig-forward-hint = Tourne-le jusqu’à ce qu’il soit debout, face à la flèche blanche.
rig-turn-left = Tourner à gauche
rig-turn-right = Tourner à droite
rig-tip = Pencher en arrière
rig-pivot = Pivot
rig-pivot-hint = Le point jaune autour duquel la partie tourne. Sa forme reste où elle est.
rig-body-pivot-hint = Le point jaune autour duquel tout le corps culbute.
rig-place = Position
rig-place-hint = Déplace la partie, avec tout ce qui y est attaché.
rig-report = Rapport
rig-ignored = Ignoré : { $note }
rig-parent = Attachée à { $part }
rig-repeats = Cette partie répète { $part }, et change en même temps.
rig-follows = Cette partie suit { $part } pour tout ce que tu ne règles pas ici.
rig-go-to = Aller à { $part }
rig-axes = Comment elle bouge
rig-axes-hint = Une partie dont tous les axes sont fixes n’a pas de commandes, et les noms à points la sautent.
rig-axis = { $axis } : { $kind }
rig-axis-fixed = fixe
rig-axis-free = libre
rig-axis-limited = limité
rig-swing = Voir « { $axis } »
rig-least = « { $axis } » min.
rig-most = « { $axis } » max.
rig-rest = Angles au repos
rig-rest-angle = « { $axis } » au repos
rig-copy = Copier
rig-mirror = Miroir
rig-map = Le faire marcher en humanoïde…
rig-map-title = Associe ses parties à celles d’un humanoïde
rig-map-hint = Ce sont des suppositions : pointes-en une pour la voir briller. Les parties non choisies deviennent fixes.
rig-map-use = Les utiliser
rig-map-none = aucune
rig-map-role = { $role } : { $part }
rig-mapped = Il a maintenant les parties d’un humanoïde, et peut marcher, saluer et danser.
rig-mapped-partly = Il a maintenant les parties d’un humanoïde, mais rien ne bouge pour { $parts }.
rig-switched-off = { $count ->
    [one] Un bloc utilisait une articulation que le modèle n’a plus, et a été désactivé. Annuler remet tout comme avant.
   *[other] { $count } blocs utilisaient des articulations que le modèle n’a plus, et ont été désactivés. Annuler remet tout comme avant.
}
rig-no-limbs = Aucun bras ni aucune jambe n’est associé : il ne pourrait ni marcher ni saluer. Choisis-en, ou annule.
rig-no-template = L’humanoïde n’a pas pu être chargé, donc il n’y a rien à quoi associer ses parties.

animator-title = Arbre d’animation
animator-blocks = Blocs
animator-text = Texte
animator-both = Les deux
animator-program = Programme
animator-holder = bloc { $block }
animator-breakpoint = { $block }, avec un point d’arrêt
animator-inside = dans le bloc { $block }
animator-first-place = programme vide
animator-drop-here = dépose des blocs ici
animator-empty = Glisse une commande ici, ou clique dessus. Puis appuie sur Lancer.
animator-empty-scene = Ton programme va ici. Mets d’abord un personnage sur la scène.

selector-while = tant que
selector-if = si
selector-repeat = répéter
selector-more = Plus
selector-recording = Un son à toi…
selector-drag-value = Un bloc rond est une valeur. Glisse-le dans une case d’un autre bloc.

tools-name = Outils des blocs
tools-hint = Clique sur un bloc pour l’essayer, l’entourer ou le copier.
tools-hint-touch = Laisse le doigt sur un bloc pour le prendre.
tools-try = Essayer
tools-time = Quand il agit
tools-wrap = Entourer
tools-more = Autres actions
tools-selected = Sélection : { $count }
tools-select-next = Sélectionner aussi le suivant

slot-label = { $what } : { $text }
slot-value = valeur
slot-who = qui
slot-command = commande
slot-by-or-to = de ou jusqu’à
slot-operator = signe
slot-name = nom
slot-parameter = paramètre
slot-comment = commentaire
slot-choose-test = choisis un test
slot-choices = Choix
slot-parts-of = Parties de { $name }
slot-add-item = Ajouter un élément
slot-remove-item = Retirer le dernier élément
slot-add-parameter = Ajouter un paramètre
slot-add-arm = Ajouter un « sinon »
slot-add-else = Ajouter « sinon »
slot-add-elif = Ajouter « sinon si »
slot-parameter-takes = Ce paramètre accepte
slot-a-model = un modèle { $model }
slot-anything = n’importe quoi
slot-move-left = Déplacer à gauche
slot-move-right = Déplacer à droite
slot-remove-parameter = Le retirer
slot-clear = Vider cette case
slot-dial = Cadran d’angle
slot-past-limit = Cette articulation ne va que de { $least } à { $most }, donc elle s’arrêtera avant.
slot-rub-out = Effacer
slot-needs-number = Tape un nombre, comme 45 ou 0,5.
slot-unclear-number = Tape { $whole } ou { $decimal }, selon ce que tu veux dire.
slot-wrong-unit = Cette case ne connaît pas cette unité. Voulais-tu dire { $example } ?
slot-needs-something = Cette case ne peut pas rester vide.

remedy-use = Utiliser { $right }
remedy-give = Donner à
remedy-give-all = Tous les blocs de { $gone } à { $heir }

paste-faulty = Impossible de coller ça en blocs. À sa ligne { $line } : { $reason }
paste-nothing = Il n’y a aucun bloc à coller. Copies-en d’abord.

text-name = Texte du programme
text-fault = Ligne { $line } : { $fault }
text-set-aside = Tu as changé les blocs alors qu’un texte n’était pas fini, donc ce texte a été mis de côté.
text-unfinished = Le texte a une erreur, donc ces blocs montrent sa dernière version correcte. Ouvre Texte pour la corriger.
text-bring-back = Le récupérer
text-discard = Le jeter

stage-region = Vue de la scène
stage-name = Scène
stage-empty = Glisse ici un personnage de la galerie
stage-zoom-in = Zoomer
stage-zoom-out = Dézoomer
stage-boxes = Montrer les boîtes et les axes
stage-viewing = Façons de regarder
stage-examine = Examiner
stage-examine-help = Fais glisser pour tourner autour de la scène.
stage-walk = Marcher
stage-walk-help = Fais glisser pour regarder autour de toi. Marche avec les flèches ou W A S D, avec la molette ou en pinçant.
stage-fly = Voler
stage-fly-help = Fais glisser pour regarder autour de toi. Vole avec les flèches ou W A S D, avec la molette ou en pinçant. E monte et Q descend.
stage-sound = Son
stage-full = Plein écran
stage-leave-full = Quitter le plein écran
stage-story-camera = Revenir à la caméra
stage-turn = Fais glisser cette flèche pour tourner le personnage
stage-figure = { $name } sur la scène
stage-key = Touche { $key }
stage-ghost = Un fantôme du mouvement

play-controls = Lecture
play-play = Lancer
play-pause = Pause
play-refused = { $count ->
        [one] Il y a d’abord une chose à corriger : { $first }
       *[other] Il y a d’abord { $count } choses à corriger. Voici la première : { $first }
    }
play-unfinished-text = Le texte a une erreur. Corrige-la, ou annule-la, avant d’appuyer sur Lancer.
play-cannot-try = Ces blocs ne peuvent pas s’exécuter seuls. { $reason }
time-controls = Pas à pas
time-name = Frise
time-back = Recul
time-step = Un pas
time-times = { $number }×
time-pace = Vitesse et boucle
time-zoom-in = Zoomer sur la frise
time-zoom-out = Dézoomer la frise
time-whole = Voir toute l’exécution
time-bar = { $what }, de { $start } à { $end }
time-many = { $count } commandes
time-pressed = Touche { $key }, pressée à { $time }
time-clicked = Un clic sur { $name } à { $time }
time-clicked-copy = Un clic sur une copie à { $time }
time-more-lanes = +{ $count } de plus
time-empty = Les blocs qui prennent du temps apparaîtront ici.
time-cannot-run = La frise apparaît dès que le programme peut s’exécuter.
time-outdated = C’est l’exécution d’avant ton changement, en attendant que le programme remarche.
time-catching-up = On y arrive…
time-never-ran = Cette fois-ci, le programme n’exécute pas ce bloc.
time-spinning = Arrêt ici : « { $code } » tourne sans jamais attendre. Finit-elle un jour ?
time-new-future = Un nouveau futur commence ici. Les touches et les clics qui venaient après sont oubliés.

pose-hint = Clique sur une partie, et fais glisser les poignées de ses anneaux. Ou tire une main ou un pied. Ta pose se change ici en blocs.
pose-not-reached = Le programme n’arrive pas tout seul à cet endroit : voici donc la scène du début.
pose-mistakes = Les blocs avec une erreur ou une case vide ne comptent pas dans cette scène.
pose-ring = anneau « { $axis } »
pose-keep = Ajouter au programme
pose-keep-as = En faire une fonction…
pose-name = Nomme la pose
pose-again = Recommencer
pose-close = Quitter la pose
pose-locked = La pose à la main est désactivée dans ce projet.

monitor-title = Moniteur de parcours
monitor-empty = Appuie sur Lancer pour suivre ici chaque étape de ton programme.
monitor-now = en cours
monitor-progress = { $code }, fait à { $percent } %
monitor-running = dans { $code }
monitor-more-running = et { $count } de plus
monitor-many-running = et bien d’autres
monitor-finished = Le programme est terminé.
monitor-said = { $who } dit : { $text }
monitor-thought = { $who } pense : { $text }
monitor-done = { $code } a fini
monitor-branched = simultané a lancé { $count ->
        [one] { $count } branche
       *[other] { $count } branches
    }
monitor-fired = { $code } a démarré
monitor-touched = { $first } touche { $second }
monitor-folded = …et { $count } autres étapes au même instant
monitor-next = ensuite
monitor-earlier = Lignes précédentes
monitor-breakpoint = { $code }, là où tu as demandé une pause
monitor-for = { $code } pour { $name }
monitor-again = { $count } fois de plus, la dernière : { $last }
monitor-looped = { $code } a fait { $count ->
        [one] { $count } tour
       *[other] { $passes } tours
    }
monitor-while-true = tant que : { $test } est { $result }, donc on fait un tour
monitor-while-false = tant que : { $test } est { $result }, donc c’est fini
monitor-if-true = si : { $test } est { $result }, donc ses blocs s’exécutent
monitor-if-false = si : { $test } est { $result }, donc ses blocs sont sautés
monitor-distance = distance { $value }
monitor-worked-out = { $term } ({ $value })
monitor-not-asked = { $term } (pas demandé)
monitor-ignored = { $code } était encore en cours, et n’a donc pas redémarré
monitor-overlapped = { $first } et { $second } s’additionnent : les deux font « { $axis } » sur { $part } en même temps
monitor-left-view = On ne voit plus { $name }.
monitor-find = Trouver { $name }
monitor-everyone = Tous
monitor-only = Seulement { $name }

inside-title = Variables
inside-empty = Appuie sur « Lancer » ou « Un pas » pour voir les variables, et ce que fait chaque script.
inside-value = { $name } = { $value }
inside-no-variables = Aucune variable n’a encore de valeur.
inside-scripts = Ce qui s’exécute, et dans quoi :
inside-no-scripts = Aucun script n’est en cours.
inside-main = script principal
inside-branch = branche
inside-at = { $script }, à { $code }
inside-more-calls = …{ $count } appels de plus…
inside-more-scripts = …et d’autres

dialog-ok = OK
dialog-cancel = Annuler
dialog-close = Fermer

name-field = Nom
name-project = Nomme ce projet
name-rename = Renommer { $name }
name-variable = Créer une variable
name-list = Créer une liste
name-function = Créer une fonction

keys-hint = Les touches seules marchent quand tu n’es pas en train d’écrire.
keys-next = Case ou bouton suivant
keys-walk = Parcourir les parties ou les blocs
keys-extend = Sélectionner plus de blocs
keys-take = Ajouter un bloc, ou changer une case
keys-cancel = Annuler, ou quitter le texte
keys-orbit = Sur la scène : regarder autour
keys-nudge = Sur la scène : déplacer un personnage
keys-scrub = Sur la frise : défiler et zoomer

## Lessons. The built-in ones are written in English in their own files, so only translations have course- keys.

lesson-json = Cette leçon a une erreur à la ligne { $line } : { $reason }.
lesson-newer = Cette leçon est au format { $format }, qui demande un Runaway plus récent.
lesson-program = Cette leçon a une erreur à la ligne { $line } de "{ $field }". { $reason }
lesson-count = Dans une leçon, "{ $field }" doit avoir de 1 à { $most } éléments.
lesson-unknown-key = Cette leçon appuie sur "{ $key }", qui n’est pas une touche.
lesson-flawed = La solution de la leçon elle-même ne marche pas : préviens la personne qui l’a écrite. { $reason }
lesson-no-part = La scène n’a aucune partie nommée { $part }.
lesson-no-character = Cette leçon a besoin de { $name }. Utilise Annuler pour faire revenir { $name }.
lesson-mistake = Il y a d’abord une erreur à corriger. { $reason }
lesson-failed = Le programme s’est arrêté sur un problème. { $reason }
lesson-too-busy = Le programme fait trop de choses pour être vérifié. Une boucle dure-t-elle beaucoup trop longtemps ?
lesson-region = Leçon
lesson-progress = Étape { $step } sur { $steps }
lesson-back = Étape précédente
lesson-next = Suite
lesson-hint = Indice
lesson-goal = Voir le but
lesson-check = Vérifier
lesson-leave = Quitter la leçon
lesson-passed = Tu as réussi !
lesson-not-yet = Pas encore. { $hint }
lesson-next-lesson = Leçon suivante
lesson-all-done = C’était la dernière leçon. Ouvre un exemple, et change-le à ta façon.
lesson-pointer = La leçon montre cet endroit
lesson-invitation = C’est ta première fois ? Fais bouger un personnage en moins d’une minute.
lesson-start = Faire la leçon 1
lesson-numbered = { $number }. { $title }
lesson-done = { $lesson } (réussie)
lesson-list-hint = Chacune s’ouvre comme un projet à part, et tes essais précédents restent dans Mes projets.
lesson-examples-hint = Du plus simple au plus riche. Chacun s’ouvre comme une copie que tu peux changer.

## The titles of the built-in examples and models, by the names of their files

title-backflip = Salto arrière
title-dodge-the-spiders = Évite les araignées
title-eight-legged-walk = Marche à huit pattes
title-forward-spiral = Spirale avant
title-going-up = On monte
title-human-walk = Marche humaine
title-karate-kick = Coup de pied de karaté
title-open-the-vault = Ouvre le coffre-fort
title-penalty-kick = Penalty
title-slithering-snake = Serpent qui ondule
title-spider-surprise = Araignée surprise
title-storm-at-night = Orage de nuit
title-the-lost-ball = Le ballon perdu
title-wave = Coucou
title-ball = Ballon
title-bird = Oiseau
title-box = Boîte
title-camera = Caméra
title-cone = Cône
title-cylinder = Cylindre
title-dog = Chien
title-door = Porte
title-footballer = Star du foot
title-goal = But
title-house = Maison
title-humanoid = Humanoïde
title-lamp = Lampe
title-platform = Plateforme
title-robot = Robot
title-robot-arm = Bras robot
title-scientist = Scientifique
title-sign = Panneau
title-snake = Serpent
title-spider = Araignée
title-sun = Soleil
title-tree = Arbre
title-view = Vue

## For screen readers

reader-added = Ajouté : { $block }
reader-changed = Changé : { $block }
reader-removed = { $count ->
        [one] { $count } bloc retiré.
       *[other] { $count } blocs retirés.
    }
reader-place = Dans { $block }.
reader-top-level = Au niveau principal.
reader-mistake = Erreur : { $fault }

describe-time = À { $time } :
describe-nobody = Il n’y a personne sur la scène.
describe-middle = { $name } est au milieu de la scène, { $facing }.
describe-place = { $name } est { $place }, { $facing }.
describe-right = à { $distance } sur la droite
describe-left = à { $distance } sur la gauche
describe-up = à { $distance } en l’air
describe-down = à { $distance } sous le sol
describe-front = à { $distance } vers l’avant
describe-back = à { $distance } vers le fond
describe-facing-front = et regarde vers l’avant
describe-facing-right = et regarde à droite
describe-facing-back = et regarde vers le fond
describe-facing-left = et regarde à gauche
describe-turn = { $way } de { $degrees }
describe-part = { $part } : { $turns }.
describe-points-up = { $part } pointe vers le haut.
describe-points-down = { $part } pointe vers le bas.
describe-points-forward = { $part } pointe vers l’avant.
describe-points-back = { $part } pointe vers l’arrière.
describe-points-sideways = { $part } pointe sur le côté.
describe-at-rest = Toutes les parties de { $name } sont au repos.
describe-hidden = On ne voit pas { $name }.
describe-more = Et { $count } de plus.

## Keeping work

keep-untitled = Projet sans titre
keep-saving = Sauvegarde…
keep-saved = Enregistré
keep-not-saved = Non enregistré
keep-full = « { $name } » n’est pas enregistré, car ce navigateur n’a plus de place. Télécharge-le pour ne pas le perdre.
keep-unavailable = « { $name } » n’est pas enregistré, car ce navigateur ne laisse Runaway rien stocker. Télécharge-le pour ne pas le perdre.
keep-clash = Ce projet a aussi été changé dans un autre onglet. Les deux versions sont gardées : tu les trouveras dans Fichier, Mes projets.
keep-clash-name = { $name } (autre version)
keep-copy-name = { $name } (copie)
keep-damaged-name = { $name } abîmé
keep-recovered = La dernière sauvegarde de « { $name } » était abîmée, donc voici la dernière version correcte. La version abîmée a été gardée, et tu peux la télécharger.
keep-task-failed = Ça n’a pas marché, car le stockage de ce navigateur a refusé. Rien n’a été changé.
keep-refused = Ce navigateur n’a pas promis de garder tes projets, et peut les effacer si l’ordinateur manque de place. Enregistre-les tous dans un fichier de temps en temps.
keep-expiring = Ce navigateur efface tes projets si tu ne reviens pas pendant 7 jours. Pour les garder, utilise Enregistrer tous mes projets, dans Fichier, Mes projets.
keep-embedded = Runaway est dans la page d’un autre site, donc ton travail n’est gardé qu’ici. Enregistre-le dans un fichier pour l’ouvrir ailleurs.

notice-cannot-open = Impossible d’ouvrir { $what }. { $reason }
notice-no-models = Impossible de charger la liste des personnages. Vérifie la connexion et recharge la page. { $reason }
notice-download = Télécharger
notice-dismiss = Fermer

projects-title = Mes projets
projects-hint = Les projets sont gardés dans ce navigateur, sur cet ordinateur. Enregistres-en un dans un fichier pour l’emporter ailleurs.
projects-save-all = Enregistrer tous mes projets
projects-packed = Projets dans tes téléchargements : { $count }. Pour les récupérer, utilise Ouvrir un fichier.
projects-not-packed = Impossible de créer le fichier. Vérifie la connexion et réessaie, ou enregistre chaque projet dans un fichier.
projects-bin = Corbeille ({ $count })
projects-bin-hint = Les projets supprimés attendent ici jusqu’à ce que tu les effaces.
projects-open = Ouvrir { $name }
projects-open-now = Déjà ouvert
projects-duplicate = Dupliquer { $name }
projects-delete = Supprimer { $name }
projects-bring-back = Récupérer { $name }
projects-erase = Effacer { $name } pour de bon
projects-erase-yes = Effacer pour de bon
projects-erase-sure = { $name } et ses points de restauration vont disparaître. On ne pourra pas revenir en arrière.
projects-erase-short = Effacer…

points-title = Versions précédentes
points-hint = Retrouve ce projet tel qu’il était. Annuler te ramène à maintenant.
points-none = Il n’y en a pas encore. Pendant que tu travailles, une version est gardée toutes les deux minutes.
points-before = Avant { $date }
points-size = { $characters ->
        [one] { $characters } personnage
       *[other] { $characters } personnages
    }, { $blocks ->
        [one] { $blocks } bloc
       *[other] { $blocks } blocs
    }

share-explained = Toute personne qui a ce lien reçoit sa propre copie du projet tel qu’il est maintenant. Tout le projet est dans le lien, donc rien n’est mis en ligne.
share-too-large = Ce projet est trop gros pour tenir dans un lien. Enregistre-le comme page web, qui se joue dans n’importe quel navigateur, et envoie ce fichier.
share-afresh = Différent à chaque fois
share-replay = Tel que je l’ai joué
share-run-too-long = Ta dernière partie a trop de touches et de clics pour un lien : celui-ci repart de zéro.
share-carries = Il contient { $names }. Sans modèles, images ni enregistrements à lui, un projet tient en général.
share-unused = Pour tenir, le lien laisse de côté ce que le programme n’utilise pas : { $names }.
share-link = Lien
share-copy = Copier le lien
share-embed = Copier pour une page web
share-copied = Copié.
share-not-copied = Ce navigateur n’a pas laissé Runaway le copier. Sélectionne-le dans la fenêtre de partage, et copie-le toi-même.
share-code = Code pour une page web
share-page = Enregistrer comme page web…
share-qr = Code QR du lien
share-no-qr = Ce lien est trop long pour un code QR.
player-restart = Recommencer
player-more = Plus d’options
player-speed = Vitesse
player-time = { $time } sur { $length }
player-keys = Espace lance ou met en pause, les flèches déplacent la vue et D décrit la scène. Un jeu garde les touches pour lui, et Échap le met en pause.
player-failed = Le programme s’est arrêté sur une erreur. { $reason }
player-to-change = Pour modifier ce projet, enregistre-le dans un fichier, puis ouvre-le dans Runaway.

## The page around the editor. The page reads these itself, before the editor has loaded, so each is one plain line.

page-loading = Chargement de Runaway…
page-no-webgl = Runaway a besoin de WebGL 2 pour dessiner ses personnages, et il n’est pas activé dans ce navigateur. Essaie un Chrome, Edge, Firefox ou Safari récent, ou demande à la personne qui s’occupe de cet ordinateur.
page-old-browser = Ce navigateur est trop ancien pour Runaway. Mets-le à jour, ou essaies-en un autre.
page-not-loaded = Impossible de charger Runaway. Vérifie la connexion, puis recharge la page.
page-crashed = Désolé, quelque chose s’est mal passé dans Runaway. Ton travail est à l’abri : télécharge-le maintenant, ou recharge pour reprendre à la dernière sauvegarde.
page-graphics-lost = L’affichage s’est arrêté un instant. Ton travail est à l’abri, et l’éditeur revient.
page-player-stopped = Désolé, le lecteur s’est arrêté. Recharge la page pour le relancer.
page-file-damaged = Ce fichier est abîmé, ou il en manque la fin. Redemande-le.
page-download = Télécharger mon projet
page-reload = Recharger
page-screen-reader = Activer le mode lecteur d’écran
page-drop = Dépose ici un projet, une leçon, un modèle ou ses parties
page-not-found = Ce fichier n’existe pas sur ce site.
page-refused = Le site n’a pas envoyé { $file }. Préviens la personne qui s’en occupe : le fichier manque, ou le serveur doit être réglé pour accepter cette extension.
page-other-site = On ne peut ouvrir que les fichiers de ce site.
page-offline = Le site n’a pas répondu.
page-no-video = Ce navigateur ne sait pas faire de vidéos. Exporte plutôt un GIF, ou essaie un navigateur plus récent.
page-video-insecure = Les navigateurs ne font des vidéos que sur un site dont l’adresse commence par https. Exporte plutôt un GIF, ou enregistre le projet et ouvre-le sur un tel site.
page-video-silent = Ce navigateur ne sait pas mettre de son dans une vidéo, donc elle est muette. Pour avoir le son, utilise un navigateur plus récent.
page-video-opus = Son format sonore est Opus, le seul que ce navigateur sait faire. Les navigateurs et VLC le lisent. D’autres programmes peuvent le lire sans le son, ou le refuser.
page-video-failed = Le navigateur n’a pas pu finir la vidéo. Réessaie avec une image plus petite.

## The built-in lessons

course-first-move-title = Ton premier mouvement
course-first-move-step-1 = Voici Ada. Le fantôme violet montre où elle doit aller. Clique sur « aller en avant » pour mettre cette commande dans ton programme.
course-first-move-step-2 = Maintenant, appuie sur Lancer.
course-first-move-hint-1 = Les commandes sont à gauche, sous le nom d’Ada. Un clic en ajoute une.
course-first-move-hint-2 = Un seul « aller en avant 1 m » suffit. Pour enlever un bloc, clique dessus et appuie sur Suppr.
course-first-move-check-1 = Ada doit finir 1 m plus en avant, juste là où est le fantôme.

course-parts-title = Bouge une partie
course-parts-step-1 = Ada est faite de parties. Trouve son bras droit, right_arm : il est dans upper_body. Tu peux aussi cliquer dessus sur la scène.
course-parts-step-2 = Chaque partie a ses propres commandes. Clique sur « basculer −45° », qui lève le bras de côté.
course-parts-step-3 = Clique sur le nombre dans ton bloc et mets −135. Puis appuie sur Lancer.
course-parts-hint-1 = Ada est face à toi, donc son bras droit est à ta gauche.
course-parts-hint-2 = Le signe moins compte : −135 lève le bras vers l’extérieur, et 135 le fait passer en travers du corps.
course-parts-check-1 = Son bras droit doit finir aussi haut que celui du fantôme : basculé de −135°.

course-iterative-title = L’un après l’autre
course-iterative-step-1 = Ada doit contourner la caisse. Un bloc « itératif » exécute les blocs qu’il contient l’un après l’autre. Clique dessus.
course-iterative-step-2 = Mets « aller en avant » dedans.
course-iterative-step-3 = Maintenant, un virage vers sa gauche : « tourner 90° ».
course-iterative-step-4 = Encore un « aller en avant », puis appuie sur Lancer. Regarde chaque bloc s’allumer à son tour.
course-iterative-hint-1 = L’ordre compte. Glisse un bloc vers le haut ou le bas pour le changer.
course-iterative-hint-2 = Avance, puis tourne à gauche, puis avance encore.
course-iterative-check-1 = Ada doit d’abord avancer de 1 m tout droit, pour dépasser la caisse.
course-iterative-check-2 = Ensuite, elle doit tourner vers sa gauche et avancer encore de 1 m.

course-simultaneous-title = Tout à la fois
course-simultaneous-step-1 = Appuie sur Lancer. Ada lève un bras, et l’autre seulement après.
course-simultaneous-step-2 = Un bloc « simultané » démarre en même temps tout ce qu’il contient. Clique dessus.
course-simultaneous-step-3 = Glisse dedans les deux blocs « basculer », et appuie encore sur Lancer.
course-simultaneous-hint-1 = Prends un bloc par son bord gauche. Un espace s’ouvre là où il va se poser.
course-simultaneous-hint-2 = Les deux « basculer » doivent être dans le même bloc « simultané ».
course-simultaneous-check-1 = Les deux bras doivent finir tendus sur les côtés.
course-simultaneous-check-2 = Les bras bougent encore l’un après l’autre. Mets les deux « basculer » dans un seul bloc « simultané ».

course-repeat-title = Recommence
course-repeat-step-1 = Ada va faire le tour d’un carré. Tous les côtés sont pareils, alors clique sur « répéter ».
course-repeat-step-2 = Mets un côté dedans : « aller en avant ».
course-repeat-step-3 = Et un coin : « tourner 90° ».
course-repeat-step-4 = Combien de côtés a un carré ? Change le nombre dans le bloc « répéter », et appuie sur Lancer.
course-repeat-hint-1 = « aller » et « tourner » doivent être tous les deux dans le bloc « répéter ».
course-repeat-hint-2 = Répéter 4 fois : aller en avant 1 m, et tourner de 90°.
course-repeat-check-1 = Ada doit atteindre tour à tour chaque coin du carré, en tournant toujours vers sa gauche.
course-repeat-check-2 = Ada doit finir là où elle a commencé. Un carré a quatre côtés.

course-while-title = Continue
course-while-step-1 = Ada veut marcher jusqu’à Sid, quelle que soit la distance. Un bloc « tant que » se répète tant que son test est vrai. Clique dessus.
course-while-step-2 = Clique sur « choisis un test » dans le bloc, et prends « ada distance à sid > 1,5 ».
course-while-step-3 = Mets « aller en avant » dedans, et appuie sur Lancer. Le moniteur montre le test à chaque tour.
course-while-hint-1 = Le signe > veut dire « est plus grand que ». Ada marche tant que la distance est plus grande que 1,5 m.
course-while-hint-2 = Compter les pas ne marche que pour une seule distance. La vérification essaie aussi avec Sid à d’autres endroits.
course-while-trial-2 = J’ai essayé ton programme avec Sid plus loin.
course-while-trial-3 = J’ai essayé ton programme avec Sid plus près.
course-while-check-1 = Ada doit s’arrêter à environ 1 m de Sid. Laisse un bloc « tant que » mesurer la distance.

course-if-title = Seulement si
course-if-step-1 = Ada doit reculer, mais seulement si Sid est tout près. Un bloc « si » n’exécute ses blocs que quand son test est vrai. Clique dessus.
course-if-step-2 = Clique sur « choisis un test », et prends « ada distance à sid < 2 ».
course-if-step-3 = Mets « aller en avant » dedans.
course-if-step-4 = Clique sur « en avant » et remplace-le par « en arrière ». Puis appuie sur Lancer.
course-if-hint-1 = Le signe < veut dire « est plus petit que ».
course-if-hint-2 = « aller » doit être dans le bloc « si », sinon Ada reculera où que soit Sid.
course-if-trial-1 = Sid est tout près.
course-if-trial-2 = J’ai essayé ton programme avec Sid très loin.
course-if-check-1 = Ada doit reculer de 1 m quand il est à moins de 2 m, et sinon rester où elle est.

course-functions-title = Nomme un mouvement
course-functions-step-1 = Ces blocs font un petit saut. Une fonction leur donne un nom. Clique sur le bloc « itératif », puis sur les trois points sous le programme, puis sur « En faire une fonction… ». Appelle-la hop.
course-functions-step-2 = Clique sur le bloc hop en haut du programme. Puis clique sur « aller en avant », pour qu’il vienne après le saut.
course-functions-step-3 = Encore un saut, sans rien copier : ouvre « Plus », et clique sur hop sous Fonctions. Puis appuie sur Lancer.
course-functions-hint-1 = Le bloc « définir » dit seulement ce que hop veut dire. Rien ne se passe tant qu’un bloc hop ne l’utilise pas.
course-functions-hint-2 = Au-dessus du bloc « définir », il te faut : hop, aller en avant, hop.
course-functions-check-1 = Ada doit sauter, avancer de 1 m, puis sauter encore.
course-functions-check-2 = Ada doit finir au sol, 1 m plus en avant.

course-variables-title = Compte les appuis
course-variables-step-1 = Un bloc d’événement s’exécute chaque fois que quelque chose arrive. Ouvre « Plus », et clique sur « quand on presse espace » sous Événements.
course-variables-step-2 = Mets « tourner 90° » dedans.
course-variables-step-3 = Une variable retient un nombre. Sous Variables, clique sur « augmenter score de 1 ».
course-variables-step-4 = Ajoute « dire ». Puis glisse le bloc rond score depuis Variables sur ses paroles.
course-variables-step-5 = Appuie sur Lancer, puis sur la barre d’espace. Chaque fois qu’Ada a fini de parler, appuie de nouveau. Ensuite, appuie sur Vérifier.
course-variables-hint-1 = « tourner », « augmenter » et « dire » doivent être tous les trois dans le bloc d’événement.
course-variables-hint-2 = « mettre score à 0 » doit rester dehors, sinon le compte repart de zéro à chaque appui.
course-variables-trial-1 = J’ai appuyé deux fois sur espace.
course-variables-trial-2 = J’ai appuyé trois fois sur espace.
course-variables-check-1 = Ada doit tourner de 90° vers sa gauche à chaque appui.
course-variables-check-2 = Ada doit dire combien il y a eu d’appuis. Augmente score avant qu’elle le dise.

course-text-title = Des blocs au texte
course-text-step-1 = Chaque bloc est aussi une ligne de texte, très proche de Python. Clique sur « Les deux » pour les voir côte à côte.
course-text-step-2 = Dans le texte, remplace le 1 par un 2. Le bloc change aussi.
course-text-step-3 = Sur une nouvelle ligne à la fin, tape ada.yaw(180) puis appuie sur Lancer.
course-text-hint-1 = Une commande s’écrit ainsi : qui la fait, un point, son nom, et ses nombres entre parenthèses.
course-text-hint-2 = Tes deux dernières lignes doivent être ada.move(forward, 2) et ada.yaw(180).
course-text-check-1 = Ada doit finir 2 m plus en avant. Change le nombre dans la ligne move.
course-text-check-2 = Ada doit finir dos à toi. Ajoute la ligne ada.yaw(180).
