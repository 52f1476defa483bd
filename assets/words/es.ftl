### Every word that Runaway shows, in Spanish. This translation is model-written, and no native speaker has reviewed it.

language-name = Español
list-and = { $most } y { $last }
thousands-separator = .
decimal-separator = ,
text-encoding = La línea { $line } tiene letras que no se pueden leer. Guarda el archivo como texto UTF-8 e inténtalo de nuevo.

## Models

model-fault-in-file = { $file }: { $fault }
model-place-line = { $file }, línea { $line }
model-place-part = { $file }, para { $part }
model-json = Aquí hay un error: { $reason }.
json-wrong-kind = tiene { $found } donde necesita { $wanted }
json-missing = falta "{ $key }"
json-twice = "{ $key }" aparece dos veces
json-unknown = "{ $found }" no está entre { $known }
json-count = un número entero, 0 o más
json-whole-number = un número entero
json-number = un número
json-text = un texto entre comillas
json-truth = true o false
json-list = una lista entre corchetes
json-list-of = una lista de { $count }
json-object = claves y valores entre llaves
model-missing-mesh = { $mesh } no está en la carpeta del modelo.
model-no-model = Aquí no hay ningún modelo. Runaway lee glTF, VRM, OBJ, STL y VRML. Si es de otro tipo, expórtalo como archivo .glb.
model-only-animations = Tiene animaciones, pero no formas. Suéltalo sobre un personaje que tenga los mismos huesos.
model-cannot-rig = Eso no se puede hacer con esta parte.
model-is-repeated = { $repeat } se crea a partir de { $part }. Quita primero { $repeat }.
model-node-without-source = "node" necesita un "source" al principio del modelo, de donde tomar el nodo.
model-node-used-twice = Dos partes usan el nodo { $node }. Usa "copy" para la segunda.
model-bad-scale = "scale" debe ser un número mayor que 0.
model-bad-directions = "forward" y "up" deben estar en ejes distintos.
model-too-far = Algo está a más de 100 km del origen del modelo. Revisa los números o ajusta "scale".
model-too-deep = Las partes pueden ir unas dentro de otras hasta { $most } niveles.
model-old-gltf = Esto es glTF 1.0. Expórtalo de nuevo como glTF 2.0.
model-glb-cut-short = Este archivo glTF no está entero: le falta el final.
model-not-zip = Esto no es un archivo zip completo ({ $reason }).
model-not-stl = Este archivo STL no está entero. Puede que esté cortado.
model-needs-extension = Este archivo necesita { $extension }, que Runaway no sabe leer. Expórtalo sin eso.
model-short-buffer = { $buffer } está cortado o es de otra versión de este archivo.
model-no-triangles = Su escena no tiene superficies que mostrar.
model-undecodable = Los datos comprimidos de { $item } no se pueden descomprimir ({ $reason }).
model-missing-texture = Falta la textura { $texture }, así que se muestran colores lisos.
model-missing-materials = Sus colores están en { $file }, que falta.
model-broken-texture = La textura { $texture } no es una imagen PNG, JPEG o WebP completa, así que se muestran colores lisos.
model-huge-texture = La textura { $texture } tiene más de { $most } píxeles de lado, así que se muestran colores lisos.
model-too-many-textures = Hay demasiadas texturas grandes, así que { $texture } se deja fuera. Hazlas más pequeñas.
model-scaled = Medía { $from } m, y ahora mide { $to } m para ajustarse al escenario.
model-centred = Estaba lejos de su origen y se ha movido hasta allí.
model-turned = No miraba al frente, y se ha girado.
model-guessed-pivot = El pivote de { $part } no estaba en su unión, así que se ha estimado uno.
model-loose-segments = Estos { $count } archivos son ahora las partes de un modelo. Únelas en el editor de esqueleto.
model-unknown-key = "{ $key }" no significa nada aquí.
model-unused-file = Ninguna parte usa este archivo.
model-cameras = Sus cámaras no se usan.
model-animations = { $count ->
        [one] Su animación se ofrece como movimiento.
       *[other] Sus { $count } animaciones se ofrecen como movimientos.
    } Solo se conservan los giros de sus partes y el desplazamiento del conjunto.
vrml-not-97 = Debe empezar por «#VRML V2.0 utf8». Guárdalo como VRML97, también llamado VRML 2.
vrml-cut-short = El archivo termina sin cerrar un corchete, una llave o unas comillas. Puede que esté cortado.
vrml-unexpected = «{ $found }» no va aquí.
vrml-unknown-name = USE { $name } aparece antes de cualquier DEF { $name }.
vrml-count = { $field } necesita { $count ->
        [one] un número
       *[other] { $count } números
    }.
vrml-bad-index = { $field } nombra un elemento que no está en su lista.
vrml-skipped = Se omiten estos tipos de nodo: { $nodes }.
model-other-scenes = Solo se usa su escena predeterminada.
model-points-and-lines = Los puntos y las líneas no se muestran.
model-morph-targets = Las formas clave se quedan como están en el archivo.
model-other-maps = El relieve, el brillo y el resplandor no se muestran.
model-smaller-textures = Sus texturas se muestran con { $most } píxeles de lado como máximo, para que quepan todas.
model-extension = { $extension } no se usa.
model-summary = { $parts ->
        [0] Un objeto
        [one] 1 parte
       *[other] { $parts } partes
    }, con { $triangles } triángulos
model-missing-file = Este archivo no está en la carpeta del modelo.
model-unreadable = No se pudo leer este archivo. { $reason }
model-newer-format = Este modelo usa el formato { $format }, que necesita un Runaway más nuevo.
model-unknown-base = Extiende { $base }, pero no hay ningún modelo con ese nombre.
model-extends-itself = Al seguir "extends" se da vueltas en círculo.
model-extends-with-parts = Un modelo que extiende otro usa su esqueleto, así que no puede tener también "parts".
model-bad-part-name = "{ $part }" no puede ser el nombre de una parte. Usa letras, cifras y _, y empieza por una letra.
model-two-parts = Dos partes vecinas se llaman { $part }. Cambia el nombre de una.
model-backwards-limit = Un límite de { $part } está al revés. Escríbelo como [mínimo, máximo].
model-unknown-original = { $part } repite { $original }, pero antes no hay ninguna parte con ese nombre en la misma lista.
model-same-point = { $first } y { $second } se unen en el mismo punto. Ponle un "at" a una de las dos.
model-too-many-parts = Un modelo puede tener como máximo { $most } partes.
model-too-many-triangles = Un modelo puede tener como máximo { $most } triángulos.
model-too-large = Un modelo puede ocupar como máximo { $megabytes } MB.
model-not-gltf = Esto no es un archivo glTF completo ({ $reason }).
model-missing-buffer = Necesita { $buffer }, que no está en la carpeta del modelo.
model-no-such-node = No tiene ningún nodo llamado { $node }.
model-damaged = El archivo está dañado en { $item }.

## Mistakes in a program

fault-with-fix = { $fault } ¿Querías decir { $right }?
fault-unreadable = { $reason }
fault-strange-letter = { $letter } no se puede usar aquí. Si es parte de un texto, pon el texto entre comillas.
fault-unclosed-text = A este texto le faltan las comillas del final.
fault-unclosed-bracket = Queda un paréntesis o un corchete abierto. Ciérralo con { $closer }
fault-number-too-big = Este número es demasiado grande.
fault-expected-symbol = Aquí falta «{ $symbol }».
fault-expected-value = Aquí falta un valor.
fault-expected-name = Aquí falta un nombre.
fault-unexpected = { $found } no va aquí. ¿Falta una coma o un paréntesis?
fault-reserved-word = «{ $word }» es una palabra propia de Runaway, así que no puede ser un nombre.
fault-single-equals = Para preguntar si dos cosas son iguales, escribe == con dos signos.
fault-decimal-comma = Escribe los decimales con punto, no con coma: { $number }
fault-body-on-same-line = Pon lo que sigue a los dos puntos en la línea siguiente, con cuatro espacios delante.
fault-does-nothing = Esta línea calcula algo, pero no hace nada con ello.
fault-unknown-block = Una línea no puede empezar así por «{ $word }».
fault-cannot-assign = Con = solo se puede cambiar una variable o un elemento de una lista. Para mover o girar algo, usa una orden.
fault-missing-body = Este bloque necesita líneas debajo, con cuatro espacios delante. Escribe pass para dejarlo vacío.
fault-unexpected-indent = Esta línea tiene espacios delante, pero la de arriba no termina en dos puntos.
fault-uneven-indent = Esta línea no está alineada con las de arriba.
fault-arm-without-if = Un elif o un else debe ir justo después de un if o un elif.
fault-nested-too-deep = Hay demasiadas cosas unas dentro de otras. El límite es de { $most } niveles de bloques o paréntesis.
fault-too-many-blocks = Este programa es demasiado largo. El límite es de { $most } bloques.
fault-too-many-characters = Hay demasiados personajes. El límite es { $most }.
fault-empty-slot = Esta casilla está vacía. Rellénala.
fault-top-level-only = «{ $word }» no puede ir dentro de otro bloque. Sácalo al nivel principal.
fault-setting-not-written = Esto debe ser { $wanted }, sin cálculos, porque la escena se prepara antes de que empiece el programa.
fault-setting-unused = El modelo { $model } no usa «{ $keyword }».
fault-second-scene = Ya hay una línea scene. Para cambiar la escena sobre la marcha, usa sky, ground, weather o fog.
fault-second-equipment = Solo se usa { $first }. Para mirar desde otro lugar, añade una vista y corta a ella.
fault-no-equipment = La escena aún no tiene «{ $name }». Búscalo en el Árbol de personajes y haz clic, o escribe: add { $name } = { $name }()
fault-no-such-file = Este proyecto no tiene ningún archivo llamado «{ $file }». Suéltalo en la página para añadirlo.
fault-not-for-model = El modelo { $model } no tiene «{ $command }».
fault-out-of-range = Esto debe estar entre { $least } y { $most }.
fault-removed = { $name } ya se ha quitado. Pregunta primero si existe.
fault-carries-itself = { $carrier } no puede llevar a { $rider }, porque { $rider } ya lleva a { $carrier }.
fault-carried-too-deep = No pueden ir más de { $most } cosas montadas una sobre otra.
fault-faces-itself = { $name } no puede seguir de cara a { $other }, que gira cada vez que { $name } gira.
fault-not-points = Esto necesita { $wanted }.
fault-too-few-points = Una curva necesita al menos dos puntos.
fault-too-many-points = Una curva o un camino puede tener como máximo { $most } puntos.
fault-point-out-of-order = El punto { $place } de la curva debe llegar más tarde que el anterior.
fault-bad-mask = Una máscara tiene de 2 a { $most } números, como [1, 3, 3, 1]. Los de lugar impar no deben sumar 0, ni tampoco los de lugar par.
fault-name-taken = El nombre { $name } ya está en uso. Elige otro.
fault-unknown-model = No hay ningún modelo llamado { $name }.
fault-broken-model = El modelo { $name } no se puede usar. { $reason }
fault-model-not-here = El modelo { $name } aún se está cargando.
fault-model-warning = En el modelo { $name }: { $reason }
fault-unknown-kind = { $name } no es un modelo, ni tampoco number, text, boolean, list, character o part.
fault-unknown-name = Aquí nada se llama { $name }.
fault-unknown-function = No hay ninguna función llamada { $name }.
fault-unknown-command = No hay ninguna orden llamada { $name }.
fault-move-not-copied = { $name } es un movimiento ya hecho, y este programa aún no tiene una copia. Añádelo una vez desde las órdenes del personaje.
fault-unknown-event = No hay ningún evento llamado { $name }.
fault-unknown-part = { $owner } no tiene ninguna parte llamada { $name }.
fault-needs-brackets = Esto está sin terminar. Una orden o una función lleva paréntesis detrás: { $name }(…)
fault-needs-subject = Di quién debe hacer «{ $name }»: pon delante un personaje o una parte, y un punto.
fault-needs-no-subject = { $name } no va después de un punto. Escribe { $name }({ $subject }, …)
fault-no-such-axis = La parte { $part } solo { $turns }, así que no puede hacer «{ $command }».
fault-only-the-body = Solo un personaje entero puede hacer «{ $command }», y { $part } es solo una parte.
fault-missing-argument = { $name } necesita un valor para «{ $param }».
fault-too-many-arguments = { $name } { $most ->
        [0] no lleva nada entre sus paréntesis
        [one] solo lleva un valor
       *[other] solo lleva { $most } valores
    }.
fault-needs-keyword = { $name } necesita saber para qué es este valor. Escribe { $keyword }={ $value }
fault-unknown-keyword = { $name } no tiene ningún ajuste llamado «{ $keyword }».
fault-given-twice = «{ $keyword }» aparece dos veces.
fault-wrong-model = { $name } es para el modelo { $wanted }, pero este es el modelo { $found }.
fault-wrong-argument = { $name } necesita aquí { $wanted }, pero esto es { $found }.
fault-not-a-choice = «{ $word }» no es { $wanted }. Elige entre { $choices }.
fault-gives-no-value = { $name } no devuelve ningún valor, así que no puede ir en una casilla.
fault-value-unused = { $name } da un valor, pero aquí nada lo usa.
fault-any-out-of-place = «any» solo sirve en segundo lugar dentro de touching o de on touch.
fault-not-shared-variable = En el escenario solo se puede mostrar una variable que comparta todo el programa.
fault-cannot-change = { $name } no es una variable, así que no se le puede dar un valor. Elige otro nombre.
fault-event-needs-text = Escribe esto como texto entre comillas, como "space" o "ya".
fault-function-in-event = Un evento no puede llamar a { $name }, porque una función puede tardar. Usa una variable.
fault-break-outside-loop = break sale de un bucle, pero este no está dentro de ninguno.
fault-break-in-branch = break no puede salir de un bucle desde dentro de un bloque simultáneo.
fault-return-outside-function = return termina una función, pero este no está dentro de ninguna.
fault-return-in-branch = return no puede terminar una función desde dentro de un bloque simultáneo.
fault-nobody-listens = Nada está esperando el mensaje "{ $message }".
fault-wrong-type = Esto necesita { $wanted }, pero recibió { $found }.
fault-unset = { $name } aún no tiene valor. Dale uno antes de usar esta variable.
fault-divide-by-zero = No se puede dividir entre cero.
fault-not-finite = El resultado es demasiado grande para ser un número.
fault-negative-root = Un número negativo no tiene raíz cuadrada.
fault-amount-too-big = Este número es demasiado grande. El límite para un ángulo, una distancia o un tiempo es { $most }.
fault-negative-time = Un tiempo no puede ser negativo. Usa 0 segundos o más.
fault-index-out-of-range = No existe el elemento { $index }. { $count ->
        [0] La lista está vacía.
        [one] La lista solo tiene un elemento, en el índice 0.
       *[other] La lista tiene { $count } elementos, del índice 0 al { $last }.
    }
fault-index-not-whole = No existe el elemento { $index }. El índice de una lista debe ser un número entero.
fault-empty-list = Esta lista está vacía, así que no tiene mínimo ni máximo.
fault-list-inside-itself = Una lista no puede ir dentro de sí misma.
fault-calls-too-deep = Se llama a { $name } una y otra vez sin que termine. El límite es de { $most } llamadas, una dentro de otra. ¿Le falta un if para parar?
fault-too-many-scripts = Hay demasiadas cosas en marcha a la vez. El límite es de { $most } guiones y ramas.
fault-too-many-items = Las listas y los textos han crecido demasiado. El límite es de { $most } elementos y letras en total.
fault-met-limit = { $part } no puede hacer «{ $axis }» más allá de su límite de { $degrees }°, así que se detiene ahí.
fault-too-busy = La ejecución se abandonó porque llevaba demasiado tiempo trabajando. ¿Termina alguna vez este bucle? Usa --until para seguir de todos modos.
fault-too-much-output = La salida llegó a su límite de { $megabytes } MB, así que se omite el resto.

verb-yaw = gira
verb-pitch = se inclina
verb-roll = se ladea

kind-number = un número
kind-text = un texto
kind-truth = verdadero o falso
kind-list = una lista
kind-list-or-text = una lista o un texto
kind-character = un personaje
kind-part = una parte
kind-character-or-part = un personaje o una parte
kind-any = cualquier personaje de un modelo
kind-value = un valor
kind-direction = una dirección
kind-ease = un ritmo
kind-key = una tecla
kind-colour = un color
kind-sky = un cielo
kind-ground = un suelo
kind-weather = un tipo de clima
kind-sound = un sonido
kind-instrument = un instrumento
kind-channel = algo que una curva pueda cambiar
kind-curvekind = un tipo de curva
kind-curve = una lista de tiempos con sus valores, como [[0, 0], [1, 45]]
kind-path = una lista de lugares con su x y su z, como [[1, 1], [0, 2]]
kind-keys = una letra, una cifra, space, enter, left, right, up y down
kind-variable = una variable
kind-model = un modelo

preset-hello = ¡Hola!
preset-message = ya

## Motion capture, and animations in models

bvh-at-line = Línea { $line }: { $fault }
bvh-expected = Aquí aparece «{ $found }», donde un archivo BVH lleva { $wanted }.
bvh-cut-short = El archivo termina donde debería venir { $wanted }. Puede que esté cortado.
bvh-wrong-count = Este fotograma tiene { $found } números, pero las articulaciones tienen { $wanted } canales.
bvh-too-few-frames = El archivo termina tras { $found } de sus { $wanted } fotogramas. Puede que esté cortado.
bvh-no-motion = No hay fotogramas de movimiento.
bvh-bad-frame-time = Un fotograma debe durar entre 0,0001 y 10 segundos.
bvh-too-many-joints = Hay más de { $most } articulaciones.
bvh-too-long = Es demasiado largo. Un movimiento puede durar hasta { $minutes } minutos.
motion-dropped = { $count ->
        [one] Se omitió un canal que desliza, escala o deforma una parte.
       *[other] Se omitieron { $count } canales que deslizan, escalan o deforman partes.
    }
motion-more = { $count } más
motion-unused = Estas articulaciones se mueven, pero se omiten: { $joints }.
motion-slides = Estas articulaciones también se deslizan, y solo se conserva su giro: { $joints }.
motion-upside-down = El intérprete está cabeza abajo casi todo el tiempo. Si no es lo que quieres, exporta el movimiento otra vez con Y hacia arriba.
motion-unplayed = No se encontró articulación para estas partes, así que se quedan en reposo: { $parts }.
motion-no-limbs = No se reconocieron brazos ni piernas por los nombres de sus articulaciones. Suelta el archivo en el editor para emparejarlas tú.
motion-no-performer = El modelo { $model }, que iba a hacerlo, está dañado.
motion-title = Captura de movimiento
motion-for = { $file } tiene { $seconds } s de movimiento. Se convertirá en una función que hará { $name }.
motion-for-new = { $file } tiene { $seconds } s de movimiento. Se convertirá en una función, y se añadirá una persona para hacerla.
motion-use = Añadir al programa
motion-match = Emparejar articulaciones
motion-one-at-a-time = Los movimientos se añaden de uno en uno. Este es el primero.
preset-animation = movimiento
preset-who = who
preset-performer = ada

## Exporting

export-too-large = El archivo ocuparía más de { $megabytes } MB. Exporta un trozo más corto.
export-too-long = Una exportación puede durar hasta { $minutes } minutos.
export-no-picture = No se pudo comprimir una imagen.
export-no-graphics = Los gráficos se detuvieron a medias. Inténtalo de nuevo.
export-too-many-blocks = Hay demasiados bloques para una sola imagen. Pliega algunos e inténtalo de nuevo.
export-title = Exportar
export-video = Video
export-video-help = Con globos, clima y sonido. Se ve desde la cámara si la escena tiene una, y si no, desde donde miras ahora.
export-gif = GIF
export-gif-help = Una pequeña imagen animada que se repite, sin sonido.
export-page = Página web
export-page-help = Un solo archivo HTML que se reproduce en cualquier navegador, sin conexión. Lleva dentro los personajes, las imágenes y los sonidos, y a un juego se puede seguir jugando.
export-page-no-template = El archivo { $file } del sitio falta o está dañado. Avisa a quien lo administra.
export-scene = Imagen del escenario
export-scene-help = El momento que se ve ahora en el escenario, en PNG.
export-blocks = Imagen de los bloques
export-blocks-help = Todo el programa en PNG. Los bloques plegados siguen plegados.
export-blocks-name = { $name } bloques
export-more = Para otros programas
export-gltf = Animación 3D (.glb)
export-gltf-help = Los personajes y su movimiento en glTF, para Blender o un motor de juegos.
export-vrml = Mundo VRML (.wrl)
export-vrml-help = Los personajes y su movimiento en VRML97.
export-csv = Tabla (.csv)
export-csv-help = La posición y los ángulos de cada articulación en cada fotograma, para una hoja de cálculo.
export-cannot-run = El programa tiene un error que hay que corregir antes de iniciarlo.
export-as-played = Incluye las teclas y los clics de la última vez que lo iniciaste.
export-play-first = Este programa espera teclas o clics. Inícialo primero, y la exportación incluirá los tuyos.
export-endless = Este programa no termina solo. ¿Cuántos segundos quieres?
export-length = Duración
export-720 = Normal (720p)
export-1080 = Grande (1080p)
export-frames = { $count } fotogramas/s
export-loops = En bucle
export-once = Una vez
export-start = Exportar
export-progress = Exportando… { $percent }%
export-stay = Mantén esta pestaña a la vista hasta que termine.
text-left-out = La pestaña Texto tiene un error, así que falta lo que escribiste desde entonces. Corrígelo antes para incluirlo.
export-run-fails = El programa se detiene con un error a los { $time }: { $reason }
export-going-on = La exportación sigue en marcha. Pulsa Cancelar para detenerla.
export-stopped = Se detuvo la exportación y no se creó ningún archivo.
export-saved = { $file } está en tus descargas.
export-left-words = Se omiten los globos, los títulos y las palabras de los carteles.
export-left-sounds = Se omiten los sonidos.
export-left-scenery = Se omiten el cielo, el suelo y el clima.
export-left-lights = El sol y las lámparas no dan luz.
export-left-fades = Los colores y la opacidad se quedan como empiezan, y todo aparece y se oculta de golpe.
export-left-zoom = La cámara mantiene el zoom con el que empieza.
export-left-bending = La piel no se dobla: cada trozo va con un solo hueso.
file-too-large = Este archivo es demasiado grande. El límite es de { $megabytes } MB.

## Files and links

file-empty = Este archivo está vacío.
file-cut-short = Este proyecto está cortado: le falta el final.
file-not-a-project = Esto no es un proyecto de Runaway. Elige un archivo que termine en .runaway o .rwy.
file-damaged = Este proyecto está dañado en la línea { $line } de su archivo: { $reason }.
file-damaged-program = Este proyecto está dañado en la línea { $line } de su programa. { $reason }
file-damaged-model = Este proyecto está dañado en { $file }, un archivo de su modelo { $model }.
file-damaged-medium = La copia de { $file } que guarda el proyecto está dañada.
refusal-too-large = Los modelos, imágenes y grabaciones de un proyecto pueden ocupar como máximo { $megabytes } MB en total. Quita algo primero.
file-newer = Este proyecto usa el formato { $format }, de un Runaway más nuevo. Esta versión lee hasta el formato { $known }.
file-damaged-link = Este enlace está dañado o le falta el final. Pide otra vez el enlace completo.

## Edits that cannot be made

refusal-gone = Ese bloque ya no está.
refusal-into-itself = Un bloque no puede ir dentro de sí mismo.
refusal-top-level-only = Las funciones y los eventos no pueden ir dentro de otro bloque.
refusal-arm-alone = Un «si no» se queda con su «si». Elige el bloque «si» entero.
refusal-bad-name = Usa letras, cifras y _ en un nombre, y empieza por una letra.
refusal-lesson-needs-name = Esta lección conoce a { $name } por ese nombre. Sal de la lección para cambiarlo.
refusal-name-built-in = { $name } ya significa algo en Runaway. Elige otro nombre.
refusal-not-neighbours = Elige bloques que estén seguidos.
refusal-leaves-function = Estos bloques tienen un break o un return que no funcionaría en una función aparte.
refusal-shares-local = Estos bloques dan valor a { $name }, que también necesitan los bloques de alrededor. Elígelos también.
refusal-keeps-local = Estos bloques recuerdan { $name } de una vuelta del bucle a la siguiente. Elige todo el bucle.
refusal-nothing-to-change = Eso no cambiaría nada en estos bloques.
refusal-line-changed = Otra persona ha cambiado esa línea, así que tu cambio ya no encaja.
refusal-changed-since = Otra persona ha trabajado en esto después, así que se queda como está.
refusal-damaged = Ese cambio está dañado, así que no se ha hecho.
message-other-format = Ese cambio usa el formato { $format }, de otro Runaway. Esta versión lee el formato { $known }.
message-missing-files = Ese cambio necesita un archivo que aún no ha llegado.

## Blocks. Each gap is a slot. In a palette, a gap that is left out takes the one word before it away too.

block-yaw = { $subject } girar { $switch } { $degrees } en { $seconds } { $ease }
block-pitch = { $subject } inclinar { $switch } { $degrees } en { $seconds } { $ease }
block-roll = { $subject } ladear { $switch } { $degrees } en { $seconds } { $ease }
block-yaw-to = { $subject } girar { $switch } { $degrees } en { $seconds } { $ease }
block-pitch-to = { $subject } inclinar { $switch } { $degrees } en { $seconds } { $ease }
block-roll-to = { $subject } ladear { $switch } { $degrees } en { $seconds } { $ease }
block-by = en
block-to = hasta
block-reset = { $subject } a reposo en { $seconds } { $ease }
block-move = { $subject } mover { $direction } { $metres } en { $seconds } { $ease }
block-move-to = { $subject } mover a x { $x } y { $y } z { $z } en { $seconds } { $ease }
block-face = { $subject } de cara a { $other } en { $seconds } { $ease }
block-keep-on-ground = { $subject } pegar al suelo { $keep }
block-say = { $subject } decir { $text } por { $seconds }
block-think = { $subject } pensar { $text } por { $seconds }
block-colour = { $subject } color { $colour } en { $seconds } { $ease }
block-opacity = { $subject } opacidad { $amount } en { $seconds } { $ease }
block-hide = { $subject } ocultar en { $seconds } { $ease }
block-show = { $subject } mostrar en { $seconds } { $ease }
block-size = { $subject } tamaño { $times } en { $seconds } { $ease }
block-stretch = { $subject } estirar { $times } en { $seconds } { $ease }
block-write = { $subject } escribir { $text }
block-look-at = { $subject } mirar a { $other } en { $seconds } { $ease }
block-follow = { $subject } seguir a { $other } en { $seconds } { $ease }
block-zoom = { $subject } zoom { $times } en { $seconds } { $ease }
block-cut-to = { $subject } cortar a { $view }
block-glide-to = { $subject } volar a { $view } en { $seconds } { $ease }
block-brightness = { $subject } brillo { $times } en { $seconds } { $ease }
block-switch-off = { $subject } apagar en { $seconds } { $ease }
block-switch-on = { $subject } encender en { $seconds } { $ease }
block-scene = escena cielo { $sky } suelo { $ground } clima { $weather } niebla { $fog }
block-sky = cielo { $sky } en { $seconds } { $ease }
block-ground = suelo { $ground } en { $seconds } { $ease }
block-weather = clima { $weather } en { $seconds } { $ease }
block-fog = niebla { $amount } en { $seconds } { $ease }
block-lightning = relámpago
block-play-sound = tocar sonido { $sound } volumen { $volume }
block-make-sound = { $subject } emitir sonido { $sound } volumen { $volume }
block-play-note = tocar nota { $note } con { $instrument } por { $seconds }
block-stop-sounds = parar los sonidos
block-hold = { $subject } sujetar { $thing }
block-drop = { $subject } caer rebote { $bounce }
block-throw = { $subject } lanzar { $speed } elevación { $degrees } rebote { $bounce }
block-points = { $count ->
        [one] 1 punto
       *[other] { $count } puntos
    }
block-ride = { $subject } montar en { $other }
block-let-go = { $subject } soltar
block-keep-facing = { $subject } seguir de cara a { $other } en { $seconds } { $ease }
block-stop-facing = { $subject } dejar de encarar
block-curve = { $subject } curva { $what } { $points } { $kind } máscara { $mask } cerrar { $wrap }
block-follow-path = { $subject } seguir camino { $points } cerrar { $wrap } en { $seconds } { $ease }
block-copy = copia de { $subject }
block-remove = { $subject } quitar
block-read-copies = { $subject } copias
block-read-exists = { $subject } existe
block-read-size = { $subject } tamaño
block-read-opacity = { $subject } opacidad
block-print = imprimir { $text }
block-title = título { $text }
block-wait = esperar { $seconds }
block-wait-until = esperar a que { $test }
block-stop = parar todo
block-stop-others = parar otros guiones
block-on-start = al iniciar
block-on-key = al pulsar { $key }
block-on-click = al hacer clic en { $part }
block-on-touch = cuando { $part } toca { $other }
block-on-near = cuando { $part } se acerca a { $other } hasta { $metres }
block-on-every = cada { $seconds }
block-on-message = al recibir { $message }
block-send = enviar { $message }
block-distance-to = { $subject } distancia a { $other }
block-touching = { $subject } toca { $other }
block-read-x = { $subject } x
block-read-y = { $subject } y
block-read-z = { $subject } z
block-read-yaw = { $subject } giro
block-read-pitch = { $subject } inclinación
block-read-roll = { $subject } ladeo
block-read-parts = { $subject } partes
block-read-side = { $subject } lado
block-read-time = tiempo
block-key-down = tecla { $key } pulsada
block-any = cualquier { $model }
block-random = azar de { $a } a { $b }
block-round = redondear { $number }
block-floor = redondear abajo { $number }
block-abs = sin signo { $number }
block-sqrt = raíz cuadrada de { $number }
block-sin = sen { $degrees }
block-cos = cos { $degrees }
block-min = mínimo de { $a } { $b }
block-max = máximo de { $a } { $b }
block-min-of-list = mínimo en { $list }
block-max-of-list = máximo en { $list }
block-append = añadir { $item } a { $list }
block-len = longitud de { $list }
block-range = serie { $count }
block-range-from = serie de { $a } hasta { $b }
block-show-variable = mostrar variable { $variable }
block-hide-variable = ocultar variable { $variable }
block-iterative = iterativo
block-iterative-subtitle = uno tras otro
block-simultaneous = simultáneo
block-simultaneous-subtitle = todo a la vez
block-forever = sin fin
block-while = mientras { $test }
block-if = si { $test }
block-elif = si no, si { $test }
block-else = si no
block-break = salir del bucle
block-repeat = repetir { $count } veces
block-for = para cada { $variable } en { $list }
block-simultaneous-for = simultáneo para cada { $variable } en { $list }
block-def = definir { $name }
block-return = devolver { $value }
block-return-nothing = volver
block-local = local { $name } = { $value }
block-set = poner { $target } a { $value }
block-increase = aumentar { $target } en { $value }
block-decrease = reducir { $target } en { $value }
block-list = lista
block-item = elemento { $index } de { $list }
block-more = y { $count } más
block-switched-off = (apagado)

operator-and = y
operator-or = o
operator-not = no
operator-remainder = mod

unit-degrees = { $number }°
unit-metres = { $number } m
unit-seconds = { $number } s
unit-speed = { $number } m/s
unit-times = × { $number }
unit-note = { $number } ({ $name })
unit-note-names = Do Do# Re Re# Mi Fa Fa# Sol Sol# La La# Si

choice-true = verdadero
choice-false = falso
choice-forward = adelante
choice-backward = atrás
choice-left = izquierda
choice-right = derecha
choice-up = arriba
choice-down = abajo
choice-gentle = suave
choice-linear = lineal
choice-ease-in = acelerar
choice-ease-out = frenar
choice-anticipate = con impulso
choice-overshoot = pasarse
choice-bounce = rebotar
choice-red = rojo
choice-orange = naranja
choice-yellow = amarillo
choice-green = verde
choice-blue = azul
choice-purple = morado
choice-pink = rosa
choice-brown = marrón
choice-gold = dorado
choice-white = blanco
choice-grey = gris
choice-black = negro
choice-original = original
choice-meadow = pradera
choice-desert = desierto
choice-snow = nieve
choice-night = noche
choice-space = espacio
choice-sunset = atardecer
choice-floor = piso
choice-clear = despejado
choice-rain = lluvia
choice-storm = tormenta
choice-pop = pop
choice-ding = tilín
choice-boing = boing
choice-whoosh = zas
choice-thud = pum
choice-click = clic
choice-coin = moneda
choice-buzz = zumbido
choice-whistle = silbato
choice-fanfare = fanfarria
choice-cheer = ovación
choice-creak = crujido
choice-thunder = trueno
choice-piano = piano
choice-flute = flauta
choice-bell = campana
choice-guitar = guitarra
choice-beep = pitido
choice-yaw = girar
choice-turn = virar
choice-pitch = inclinar
choice-roll = ladear
choice-x = x
choice-y = y
choice-z = z
choice-colour = color
choice-opacity = opacidad
choice-size = tamaño
choice-subdivision = subdivisión
choice-natural = suave
choice-catmull-rom = Catmull-Rom
choice-bezier = Bézier
choice-b-spline = B-spline
choice-key-space = espacio
choice-key-enter = intro
choice-key-left = flecha izquierda
choice-key-right = flecha derecha
choice-key-up = flecha arriba
choice-key-down = flecha abajo

param-degrees = grados
param-seconds = segundos
param-ease = ritmo
param-direction = dirección
param-metres = metros
param-x = x
param-y = y
param-z = z
param-yaw = girar
param-part = parte
param-other = otro
param-keep = mantener
param-text = texto
param-test = condición
param-key = tecla
param-message = mensaje
param-model = modelo
param-variable = variable
param-number = número
param-a = primero
param-b = segundo
param-list = lista
param-item = elemento
param-count = cuántos
param-pitch = inclinar
param-roll = ladear
param-size = tamaño
param-width = ancho
param-height = alto
param-depth = fondo
param-colour = color
param-opacity = opacidad
param-shown = visible
param-brightness = brillo
param-zoom = zoom
param-amount = cantidad
param-times = veces
param-view = vista
param-sky = cielo
param-ground = suelo
param-weather = clima
param-fog = niebla
param-sound = sonido
param-volume = volumen
param-note = nota
param-instrument = instrumento
param-thing = cosa
param-bounce = rebote
param-speed = velocidad
param-what = qué
param-points = puntos
param-kind = tipo
param-wrap = cerrar
param-mask = máscara

category-turning = Giros
category-moving = Moverse
category-looks = Aspecto
category-camera = Cámara y luces
category-scene = Escena
category-sound = Sonido
category-together = Juntos
category-physics = Física
category-curves = Curvas
category-copies = Copias
category-control = Control
category-events = Eventos
category-sensing = Detectar
category-maths = Cálculo
category-lists = Listas
category-variables = Variables
category-functions = Funciones

preset-variable = puntos
preset-list = cosas
preset-function = mi_función
preset-pose = pose
preset-own-model = my_{ $model }
preset-item = número
preset-part = parte
preset-local = propia
preset-copy = gemelo
preset-parameter = cantidad
preset-comment = ¿Qué hace esta parte?
preset-score = Puntos:{ " " }

## What each block does

help-yaw = Gira sobre el eje vertical. Un ángulo positivo gira hacia la izquierda del personaje.
help-pitch = Inclina hacia delante o hacia atrás. Un ángulo positivo inclina hacia delante una parte que está de pie.
help-roll = Ladea hacia un costado. Un ángulo positivo ladea hacia la derecha del personaje una parte que está de pie.
help-yaw-to = Gira hasta llegar a este ángulo.
help-pitch-to = Se inclina hasta llegar a este ángulo.
help-roll-to = Se ladea hasta llegar a este ángulo.
help-reset = Devuelve al reposo la parte y todo lo que cuelga de ella. Un personaje conserva su lugar y su giro.
help-move = Mueve al personaje desde donde está, según hacia dónde esté girado.
help-move-to = Mueve al personaje en línea recta hasta un punto.
help-colour = Pinta un personaje, una parte o una luz. Acepta una palabra, o un texto como "#ff8800". «original» quita la pintura.
help-opacity = Lo vuelve transparente, con todo lo que cuelga de él: 0 es invisible y 1 es opaco. Aún se puede tocar.
help-hide = Lo desvanece. Lo que está oculto no se puede tocar ni recibe clics.
help-show = Hace volver lo que estaba oculto.
help-size = Lo agranda o lo encoge desde los pies: 2 es el doble de su tamaño normal.
help-stretch = Más de 1 lo hace alto y delgado. Menos de 1 lo aplasta y lo ensancha.
help-write = Cambia las palabras de un cartel.
help-look-at = Gira e inclina la cámara para poner algo en el centro de la imagen.
help-follow = Mira algo y lo acompaña desde ese momento. Para dejarlo, usa «soltar» o corta a una vista.
help-zoom = Hace que todo parezca más cerca sin moverse: 2 es el doble de grande.
help-cut-to = Salta a una vista guardada.
help-glide-to = Vuela suavemente hasta una vista guardada.
help-brightness = Sube o baja la luz del sol o de una lámpara: 1 es lo normal.
help-switch-off = Apaga el sol o una lámpara.
help-switch-on = Vuelve a encender el sol o una lámpara.
help-scene = Cómo se ve el escenario antes de empezar. Un programa tiene una sola línea así, en el nivel principal.
help-sky = Cambia el cielo, y con él la luz. Puede ser una imagen tuya.
help-ground = Cambia el suelo. Puede ser una imagen tuya.
help-weather = Inicia o detiene la lluvia, la nieve o una tormenta.
help-fog = Oculta lo que está lejos: 0 es sin niebla y 1 es niebla espesa.
help-lightning = Un destello suave. No se muestra a quien haya pedido menos movimiento en su equipo.
help-play-sound = Inicia un sonido y sigue sin esperar. Puede ser una grabación tuya.
help-make-sound = Inicia un sonido que sale de aquí, así que de lejos se oye menos.
help-play-note = Toca una nota y espera a que acabe. 60 es el do central, y cada 1 más es la siguiente tecla del piano.
help-stop-sounds = Calla todos los sonidos que están sonando.
help-hold = Desde ahora, eso va adonde vaya esta parte. No salta a su sitio.
help-ride = Desde ahora, va adonde vaya eso. No salta a su sitio.
help-let-go = Se baja de donde va montado. Si no va montado, suelta todo lo que sujeta.
help-keep-facing = Gira hasta quedar de cara a algo, y sigue así aunque alguno de los dos se mueva.
help-stop-facing = Termina «seguir de cara a».
help-drop = Lo deja caer y rebotar, y espera a que se quede quieto. Con rebote 0 no rebota, y con 1 no para nunca.
help-throw = Lo lanza hacia donde mira, o hacia donde mira quien lo sujeta, y espera a que se quede quieto.
help-curve = Hace pasar un ángulo, un lugar, un color, la opacidad o el tamaño por puntos en el tiempo. Con «cerrar», termina como empezó y se puede repetir.
help-follow-path = Pasa suavemente por puntos del suelo, mirando hacia donde va. Con «cerrar», vuelve adonde empezó.
help-copy = Crea otro igual, tal como está. Guárdalo en una variable para darle órdenes.
help-remove = Lo saca del escenario hasta el final de la ejecución. Después, sus órdenes no hacen nada.
help-read-copies = Una lista de sus copias que no se han quitado.
help-read-exists = Verdadero hasta que se quita.
help-read-size = Cuántas veces mide su tamaño normal.
help-read-opacity = De 0 para invisible a 1 para opaco.
help-face = Gira al personaje por el lado más corto hasta quedar de cara a alguien.
help-keep-on-ground = Mientras sea verdadero, mantiene en el suelo la parte más baja del personaje, para que baje al doblar las piernas.
help-say = Muestra un globo de diálogo.
help-think = Muestra un globo de pensamiento.
help-print = Escribe una línea en el Monitor de recorrido.
help-title = Escribe sobre el escenario hasta el siguiente título. Un texto vacío lo borra.
help-wait = No hace nada durante un rato.
help-wait-until = Espera hasta que la condición sea verdadera.
help-stop = Termina la ejecución.
help-stop-others = Termina todos los demás guiones y ramas, y deja sus órdenes donde hayan llegado.
help-on-start = Se ejecuta al pulsar Iniciar, a la vez que el guion principal.
help-on-key = Se ejecuta al pulsar la tecla, y otra vez si sigue pulsada cuando termina.
help-on-click = Se ejecuta al hacer clic en la parte o en algo que cuelgue de ella.
help-on-touch = Se ejecuta cada vez que los dos empiezan a tocarse.
help-on-near = Se ejecuta cada vez que los dos se acercan a esta distancia.
help-on-every = Se ejecuta una y otra vez, con este intervalo.
help-on-message = Se ejecuta cuando se envía el mensaje.
help-send = Inicia todos los bloques «al recibir» de este mensaje, y sigue adelante.
help-distance-to = Los metros que hay entre los dos pivotes.
help-touching = Dice si el primero, o algo que cuelga de él, se solapa con el segundo o con algo que cuelga de él.
help-read-x = Dónde está su pivote a lo ancho del escenario, en metros.
help-read-y = A qué altura está su pivote, en metros.
help-read-z = Cuánto se adelanta su pivote hacia el frente del escenario, en metros.
help-read-yaw = Cuánto está girado ahora, en grados.
help-read-pitch = Cuánto está inclinado ahora, en grados.
help-read-roll = Cuánto está ladeado ahora, en grados.
help-read-parts = Las partes que cuelgan directamente de él, en una lista.
help-read-side = 1 para una parte a la izquierda del personaje, −1 a su derecha y 0 en el centro.
help-read-time = Los segundos desde que pulsaste Iniciar.
help-key-down = Dice si la tecla está pulsada.
help-any = Cualquier otro personaje de este modelo. Encaja en un bloque «toca».
help-random = Un número entre los dos. Si ambos son enteros, es entero y puede ser cualquiera de los extremos.
help-round = El entero más cercano. Las mitades se alejan del cero.
help-floor = El entero igual o justo por debajo.
help-abs = El número sin su signo menos.
help-sqrt = El número que, multiplicado por sí mismo, da este.
help-sin = El seno de un ángulo en grados.
help-cos = El coseno de un ángulo en grados.
help-min = El menor de dos o más números.
help-max = El mayor de dos o más números.
help-min-of-list = El menor número de una lista.
help-max-of-list = El mayor número de una lista.
help-append = Añade un elemento al final de una lista.
help-len = Cuántos elementos tiene una lista, o cuántas letras tiene un texto.
help-range = Una lista con esta cantidad de números, contando desde 0.
help-range-from = Una lista que cuenta desde el primer número y para antes del segundo.
help-show-variable = Muestra una variable y su valor en el escenario.
help-hide-variable = Quita una variable del escenario.
help-iterative = Uno tras otro: cada bloque de dentro espera al anterior.
help-simultaneous = Todo a la vez: los bloques de dentro empiezan juntos.
help-while = Ejecuta los bloques de dentro una y otra vez, mientras la condición sea verdadera.
help-if = Ejecuta los bloques de dentro solo si la condición es verdadera.
help-if-else = Ejecuta unos bloques si la condición es verdadera, y los otros si no.
help-repeat = Ejecuta los bloques de dentro este número de veces.
help-forever = Ejecuta los bloques de dentro una y otra vez, sin fin.
help-for = Ejecuta los bloques de dentro una vez por cada elemento de una lista, por turnos.
help-simultaneous-for = Ejecuta los bloques de dentro para todos los elementos de una lista, a la vez.
help-break = Sale del bucle en el que está.
help-comment = Una nota para las personas. No hace nada.
help-arithmetic = Hace una operación. Haz clic en el signo para cambiarlo.
help-comparison = Compara dos valores. Haz clic en el signo para cambiarlo.
help-logic = Une dos condiciones en una.
help-not = Verdadero cuando la condición es falsa.
help-negate = El mismo número con el signo contrario.
help-join = Une un texto con otro valor.
help-variable = El valor que guarda esta variable. Arrástralo a una casilla.
help-set = Da un valor nuevo a una variable.
help-increase = Suma a una variable.
help-decrease = Resta a una variable.
help-local = Crea una variable que es solo de este guion o de esta función.
help-list = Una lista de valores. Usa + y − para cambiar su longitud.
help-item = Un elemento de una lista. El primero es el elemento 0.
help-set-item = Cambia un elemento de una lista.
help-call = Ejecuta tu función.
help-call-value = Ejecuta tu función, y vale lo que ella devuelve.
help-return = Termina la función. El valor que pongas aquí es lo que devuelve.
help-move-function = Un movimiento ya hecho. Al usarlo, su función se copia en tu programa, donde puedes cambiarla.

sign-reset = al reposo
sign-hold = acércalo antes
sign-drop = súbelo antes
sign-sun-round = dar la vuelta
sign-sun-rises = salir
sign-sun-sets = ponerse
sign-turn-left = girar a la izq.
sign-turn-right = girar a la der.
sign-tip-forward = inclinar adelante
sign-tip-back = inclinar atrás
sign-tip-left = ladear a la izq.
sign-tip-right = ladear a la der.
sign-twist-left = torcer a la izq.
sign-twist-right = torcer a la der.
sign-swing-forward = llevar adelante
sign-swing-back = llevar atrás
sign-swing-left = llevar a la izq.
sign-swing-right = llevar a la der.
sign-swing-inward = llevar adentro
sign-swing-outward = llevar afuera
sign-lift-outward = alzar de lado
sign-raise = subir
sign-lower = bajar

## The editor

bar-product = Runaway
bar-name = Proyecto
bar-file = Archivo
bar-examples = Ejemplos
bar-lessons = Lecciones
bar-settings = Ajustes
quality-heading = Calidad de imagen
quality-automatic = Automática
quality-best = La mejor
quality-medium = Media
quality-fastest = La más rápida
language-heading = Idioma
language-model-written = Las traducciones las escribió un modelo de IA.
language-not-fetched = No se pudo cargar ese idioma. Revisa la conexión.

order-play-or-pause = Iniciar o pausar
order-stop = Parar
order-step = Avanzar al bloque siguiente
order-step-back = Volver al bloque anterior
order-loop = Repetir lo que se ve
order-breakpoint = Pausar aquí (punto de parada)
order-run-to-block = Ejecutar hasta este bloque
order-jump-to-block = Ir a cuando se ejecutó
order-pose-by-hand = Posar a mano
order-undo = Deshacer
order-redo = Rehacer
order-took-away = Eso quitó { $count ->
        [one] un bloque o personaje
       *[other] { $count } bloques
    }.
order-save-file = Guardar en un archivo
order-export = Exportar video o imagen…
order-save-text = Guardar como texto
order-save-starter = Guardar como plantilla, sin posar a mano
order-open-file = Abrir un archivo…
order-new = Proyecto nuevo
order-projects = Mis proyectos…
order-restore-points = Versiones anteriores…
order-share = Compartir
order-see-inside = Ver el programa
order-shortcuts = Atajos de teclado
order-switch-theme = Claro u oscuro
order-gallery = Añadir personaje
order-show-everything = Mostrar todo
order-describe = Describir la escena
order-go-to-tree = Ir a los personajes
order-go-to-palette = Ir a las órdenes de la parte
order-go-to-selector = Ir al selector de bloques
order-go-to-program = Ir al programa
order-go-to-stage = Ir al escenario
order-go-to-timeline = Ir a la línea de tiempo
order-try = Probar solo estos bloques
order-cut = Cortar
order-copy = Copiar
order-paste = Pegar
order-duplicate = Duplicar
order-delete = Borrar
order-select-all = Seleccionar todo
order-move-up = Subir
order-move-down = Bajar
order-switch-off = Apagar o encender
order-fold = Plegar o desplegar
order-note = Añadir un comentario
order-mirror = Invertir izquierda y derecha
order-faster = El doble de rápido
order-slower = La mitad de rápido
order-unwrap = Sacar los bloques
order-make-function = Convertir en función…

tab-parts = Partes
tab-commands = Órdenes
tab-program = Programa
tab-stage = Escenario
tab-monitor = Monitor
tab-divider = Ajustar los paneles
tab-bin = Suelta aquí para borrar

tree-title = Árbol de personajes
tree-empty = Aquí aparecerán tus personajes y todas sus partes.
tree-loading = cargando…
tree-open = Mostrar las partes de { $part }
tree-close = Ocultar las partes de { $part }
tree-camera = cámara
tree-sun = sol
tree-scenery = cielo y clima
tree-stage = Cámara, sol y clima

gallery-title = Galería
gallery-close = Cerrar la galería
gallery-hint = Arrastra uno al suelo, o haz clic para ponerlo en el aro morado. Para usar un modelo tuyo, suelta sus archivos glTF, VRM, OBJ o STL en la página.
gallery-own = Usar un modelo tuyo…
gallery-characters = Personajes
gallery-props = Objetos

scenery-title = Cielo y clima
scenery-close = Cerrar cielo y clima
scenery-own = Imagen o sonido…
scenery-commands = Para cambiarlos en tu historia

media-unreadable = Este navegador no puede abrir { $file }. Prueba con PNG o JPEG para una imagen, y con MP3 o WAV para un sonido.
media-replaced = { $file } ha sustituido al que había aquí.
media-is-sky = { $file } es ahora el cielo. También puede ser el suelo.
media-view-saved = Guardada como { $name }. Ahora la cámara puede cortar o volar a esta vista.

graph-region = Gráfica
graph-curve = Curva
graph-path = Camino, visto desde arriba
graph-close = Cerrar la gráfica
graph-wrap = Cerrar curva
graph-kind = Tipo de curva: { $kind }
graph-previous = Punto anterior
graph-next = Punto siguiente
graph-time = Tiempo
graph-value = Valor
graph-add = Añadir un punto
graph-delete = Borrar este punto
graph-limit = fuera del límite de la articulación
graph-start = inicio
graph-place = { $name }: { $x }; { $z }
graph-playhead = Momento actual
graph-help = Puntos. Haz clic para añadir uno y arrastra para moverlo. Las flechas mueven el seleccionado, y Supr lo borra.
graph-point = Punto { $place }: { $first }; { $second }

part-commands = Órdenes
part-moves = Movimientos ya hechos
part-tumbles = Saltos y volteretas
part-posed = Las palabras corresponden a la pose en este punto de tu programa.
part-page = Tipo de órdenes: { $page }
part-first = Lo básico
part-more = Más giros y movimientos
part-starts-at = Cómo empieza
part-put-here = Traer a mi vista
part-look-through = Mirar desde ahí
part-save-view = Guardar mi vista
part-remove = Quitar { $name }
part-removed = { $name } salió del escenario. Con Deshacer, { $name } vuelve.
part-model = El modelo de { $name }
part-rig = Abrir el editor de esqueleto
part-recast = Convertir en { $model }
part-swap = Cambiar su forma…

arrival-failed = No se añadió el modelo. { $reason }
arrival-not-gltf = Runaway no puede leer este tipo de archivo 3D. Expórtalo como glTF (.glb) y usa ese archivo.
arrival-warnings = { $model } ya está aquí. { $warnings }
arrival-missing = { $model } necesita más archivos. { $warnings } Suelta en la página lo que falta.
arrival-strays = El modelo no usa { $files }. Para añadir un archivo al proyecto, suéltalo solo.
arrival-more = El editor de esqueleto muestra { $count } más.
arrival-guessed = { $count ->
        [one] Un pivote no estaba
       *[other] { $count } pivotes no estaban
    } en una articulación, así que Runaway ha estimado su lugar. Revísalo en el editor de esqueleto.
arrival-swapped = { $name } tiene partes nuevas. Deshacer devuelve las de antes.
arrival-moves = { $count ->
    [one] { $name } tiene un movimiento nuevo.
   *[other] { $name } tiene { $count } movimientos nuevos.
}
arrival-completed = Ese archivo ya forma parte de { $model }.
arrival-needs-file = Falta un archivo más
arrival-needs-file-hint = Seguramente se guardó junto al modelo. Elígelo o suéltalo aquí.
arrival-choose = Elegir el archivo…

rig-title = Editor de esqueleto
rig-done = Listo
rig-parts = Partes del modelo
rig-form = Ajustes del esqueleto
rig-hint = Haz clic en una parte, en la lista o en el escenario, para cambiar su articulación. Los cambios se guardan en este proyecto, y Deshacer los revierte.
rig-for-one = Cambiar solo a { $name }
rig-for-all = Cambiar los { $count } de este modelo
rig-fixed = { $part } (fija)
rig-download = Descargar su carpeta
rig-not-downloaded = No se pudo crear la carpeta. { $reason }
rig-size = Tamaño
rig-height = Alto
rig-length = Largo
rig-forward = Dónde está el frente
rig-forward-hint = Gíralo hasta que quede de pie y mire hacia la flecha blanca.
rig-turn-left = Girar a la izq.
rig-turn-right = Girar a la der.
rig-tip = Inclinar atrás
rig-pivot = Pivote
rig-pivot-hint = El punto amarillo sobre el que gira. Su forma se queda donde está.
rig-body-pivot-hint = El punto amarillo sobre el que voltea todo el cuerpo.
rig-place = Lugar
rig-place-hint = Mueve la parte, con todo lo que cuelga de ella.
rig-report = Informe
rig-ignored = Omitido: { $note }
rig-parent = Unida a { $part }
rig-repeats = Esta parte repite { $part }, y cambia cuando esa cambia.
rig-follows = Esta parte sigue a { $part } en todo lo que no ajustes aquí.
rig-go-to = Ir a { $part }
rig-axes = Cómo se mueve
rig-axes-hint = Una parte con todos los ejes fijos no tiene órdenes, y los nombres con puntos la saltan.
rig-axis = { $axis }: { $kind }
rig-axis-fixed = fijo
rig-axis-free = libre
rig-axis-limited = limitado
rig-swing = Ver «{ $axis }»
rig-least = «{ $axis }» mín.
rig-most = «{ $axis }» máx.
rig-rest = Ángulos en reposo
rig-rest-angle = «{ $axis }» en reposo
rig-copy = Copiar
rig-mirror = Reflejar
rig-map = Hacer que camine como un humanoide…
rig-map-title = Empareja sus partes con las de un humanoide
rig-map-hint = Son suposiciones: señala una para verla brillar. Las partes que no se eligen quedan fijas.
rig-map-use = Usar estas
rig-map-none = ninguna
rig-map-role = { $role }: { $part }
rig-mapped = Ya tiene las partes de un humanoide, y puede caminar, saludar y bailar.
rig-mapped-partly = Ya tiene las partes de un humanoide, pero nada se mueve con { $parts }.
rig-switched-off = { $count ->
    [one] Un bloque usaba una articulación que el modelo ya no tiene, y se ha desactivado. Deshacer lo deja todo como estaba.
   *[other] { $count } bloques usaban articulaciones que el modelo ya no tiene, y se han desactivado. Deshacer lo deja todo como estaba.
}
rig-no-limbs = No hay ningún brazo ni pierna emparejados, así que no podría caminar ni saludar. Elige alguno o cancela.
rig-no-template = No se pudo cargar el humanoide, así que no hay con qué emparejar sus partes.

animator-title = Árbol de animación
animator-blocks = Bloques
animator-text = Texto
animator-both = Ambos
animator-program = Programa
animator-holder = bloque { $block }
animator-breakpoint = { $block }, con punto de parada
animator-inside = dentro del bloque { $block }
animator-first-place = programa vacío
animator-drop-here = suelta bloques aquí
animator-empty = Arrastra una orden aquí, o haz clic en una. Luego pulsa Iniciar.
animator-empty-scene = Tu programa va aquí. Primero, pon un personaje en el escenario.

selector-while = mientras
selector-if = si
selector-repeat = repetir
selector-more = Más
selector-recording = Un sonido tuyo…
selector-drag-value = Un bloque redondo es un valor. Arrástralo a una casilla de otro bloque.

tools-name = Herramientas de bloques
tools-hint = Haz clic en un bloque para probarlo, envolverlo o copiarlo.
tools-hint-touch = Deja el dedo sobre un bloque para levantarlo.
tools-try = Probar
tools-time = Cuándo se ejecuta
tools-wrap = Envolver
tools-more = Más acciones
tools-selected = Selección: { $count }
tools-select-next = Seleccionar también el siguiente

slot-label = { $what }: { $text }
slot-value = valor
slot-who = quién
slot-command = orden
slot-by-or-to = en o hasta
slot-operator = signo
slot-name = nombre
slot-parameter = parámetro
slot-comment = comentario
slot-choose-test = elige condición
slot-choices = Opciones
slot-parts-of = Partes de { $name }
slot-add-item = Añadir un elemento
slot-remove-item = Quitar el último elemento
slot-add-parameter = Añadir un parámetro
slot-add-arm = Añadir un «si no»
slot-add-else = Añadir «si no»
slot-add-elif = Añadir «si no, si»
slot-parameter-takes = Este parámetro acepta
slot-a-model = un modelo { $model }
slot-anything = cualquier cosa
slot-move-left = Mover a la izquierda
slot-move-right = Mover a la derecha
slot-remove-parameter = Quitarlo
slot-clear = Vaciar esta casilla
slot-dial = Rueda de ángulos
slot-past-limit = Esta articulación solo va de { $least } a { $most }, así que se detendrá antes.
slot-rub-out = Borrar
slot-needs-number = Escribe un número, como 45 o 0,5.
slot-unclear-number = Escribe { $whole } o { $decimal }, según lo que quieras decir.
slot-wrong-unit = Este hueco no admite esa unidad. ¿Querías decir { $example }?
slot-needs-something = Esta casilla no puede quedar vacía.

remedy-use = Usar { $right }
remedy-give = Dar a
remedy-give-all = Todos los bloques de { $gone } a { $heir }

paste-faulty = Eso no se puede pegar como bloques. En su línea { $line }: { $reason }
paste-nothing = No hay bloques que pegar. Copia alguno primero.

text-name = Texto del programa
text-fault = Línea { $line }: { $fault }
text-set-aside = Cambiaste los bloques cuando había un texto sin terminar, así que ese texto se guardó aparte.
text-unfinished = El texto tiene un error, así que estos bloques muestran su última versión correcta. Abre Texto para corregirlo.
text-bring-back = Recuperarlo
text-discard = Descartarlo

stage-region = Escena
stage-name = Escenario
stage-empty = Arrastra aquí un personaje de la galería
stage-zoom-in = Acercar
stage-zoom-out = Alejar
stage-boxes = Mostrar cajas y ejes
stage-viewing = Formas de mirar
stage-examine = Examinar
stage-examine-help = Arrastra para dar la vuelta a la escena.
stage-walk = Caminar
stage-walk-help = Arrastra para mirar alrededor. Camina con las flechas o W A S D, con la rueda o pellizcando.
stage-fly = Volar
stage-fly-help = Arrastra para mirar alrededor. Vuela con las flechas o W A S D, con la rueda o pellizcando. E sube y Q baja.
stage-sound = Sonido
stage-full = Pantalla completa
stage-leave-full = Salir de pantalla completa
stage-story-camera = Volver a la cámara
stage-turn = Arrastra esta flecha para girar al personaje
stage-figure = { $name } en el escenario
stage-key = Tecla { $key }
stage-ghost = Un fantasma del movimiento

play-controls = Ejecución
play-play = Iniciar
play-pause = Pausa
play-refused = { $count ->
        [one] Antes hay que corregir una cosa: { $first }
       *[other] Antes hay que corregir { $count } cosas. La primera es: { $first }
    }
play-unfinished-text = El texto tiene un error. Corrígelo o deshazlo antes de pulsar Iniciar.
play-cannot-try = Estos bloques no pueden ejecutarse solos. { $reason }
time-controls = Paso a paso
time-name = Línea de tiempo
time-back = Atrás
time-step = Paso
time-times = { $number }×
time-pace = Velocidad y bucle
time-zoom-in = Acercar la línea de tiempo
time-zoom-out = Alejar la línea de tiempo
time-whole = Ver toda la ejecución
time-bar = { $what }, de { $start } a { $end }
time-many = { $count } órdenes
time-pressed = Tecla { $key }, pulsada a los { $time }
time-clicked = Un clic en { $name } a los { $time }
time-clicked-copy = Un clic en una copia a los { $time }
time-more-lanes = +{ $count } más
time-empty = Aquí verás los bloques que llevan tiempo.
time-cannot-run = La línea de tiempo aparece cuando el programa puede ejecutarse.
time-outdated = Esta es la ejecución de antes de tu cambio, hasta que el programa pueda ejecutarse otra vez.
time-catching-up = Ya casi…
time-never-ran = Esta vez el programa no ejecuta ese bloque.
time-spinning = Se paró aquí: «{ $code }» da vueltas y vueltas sin esperar. ¿Termina alguna vez?
time-new-future = Aquí empieza un futuro nuevo. Se olvidan las teclas y los clics que venían después.

pose-hint = Haz clic en una parte y arrastra las bolitas de sus aros. O arrastra una mano o un pie. Tu pose se convierte aquí en bloques.
pose-not-reached = El programa no llega por sí solo a este sitio, así que esta es la escena del principio.
pose-mistakes = Los bloques con un error o un hueco vacío no cuentan en esta escena.
pose-ring = aro de «{ $axis }»
pose-keep = Añadir al programa
pose-keep-as = Convertir en función…
pose-name = Ponle nombre a la pose
pose-again = Reiniciar
pose-close = Dejar de posar
pose-locked = En este proyecto no se puede posar a mano.

monitor-title = Monitor de recorrido
monitor-empty = Pulsa Iniciar para ver aquí cada paso de tu programa mientras se ejecuta.
monitor-now = ahora
monitor-progress = { $code }, { $percent }% hecho
monitor-running = en { $code }
monitor-more-running = y { $count } más
monitor-many-running = y muchos más
monitor-finished = El programa ha terminado.
monitor-said = { $who } dice: { $text }
monitor-thought = { $who } piensa: { $text }
monitor-done = { $code } terminó
monitor-branched = simultáneo inició { $count ->
        [one] una rama
       *[other] { $count } ramas
    }
monitor-fired = { $code } empezó
monitor-touched = { $first } toca a { $second }
monitor-folded = …y { $count } pasos más en el mismo instante
monitor-next = siguiente
monitor-earlier = Líneas anteriores
monitor-breakpoint = { $code }, donde pediste una pausa
monitor-for = { $code } para { $name }
monitor-again = { $count } veces más, la última: { $last }
monitor-looped = { $code } dio { $count ->
        [one] 1 vuelta
       *[other] { $passes } vueltas
    }
monitor-while-true = mientras: { $test } es { $result }, así que da otra vuelta
monitor-while-false = mientras: { $test } es { $result }, así que termina
monitor-if-true = si: { $test } es { $result }, así que sus bloques se ejecutan
monitor-if-false = si: { $test } es { $result }, así que sus bloques se saltan
monitor-distance = distancia { $value }
monitor-worked-out = { $term } ({ $value })
monitor-not-asked = { $term } (sin preguntar)
monitor-ignored = { $code } seguía en marcha, así que no volvió a empezar
monitor-overlapped = { $first } y { $second } se suman: los dos aplican «{ $axis }» a { $part } a la vez
monitor-left-view = { $name } salió de la vista.
monitor-find = Buscar a { $name }
monitor-everyone = Todos
monitor-only = Solo { $name }

inside-title = Variables
inside-empty = Pulsa Iniciar o Paso para ver las variables y lo que hace cada guion.
inside-value = { $name } = { $value }
inside-no-variables = Ninguna variable tiene valor todavía.
inside-scripts = Qué está en marcha, y dentro de qué:
inside-no-scripts = No hay ningún guion en marcha.
inside-main = guion principal
inside-branch = rama
inside-at = { $script }, en { $code }
inside-more-calls = …{ $count } llamadas más…
inside-more-scripts = …y más

dialog-ok = Aceptar
dialog-cancel = Cancelar
dialog-close = Cerrar

name-field = Nombre
name-project = Ponle nombre al proyecto
name-rename = Renombrar { $name }
name-variable = Crear una variable
name-list = Crear una lista
name-function = Crear una función

keys-hint = Las teclas sueltas funcionan siempre que no estés escribiendo.
keys-next = Siguiente botón o casilla
keys-walk = Recorrer partes o bloques
keys-extend = Seleccionar más bloques
keys-take = Añadir un bloque o cambiar una casilla
keys-cancel = Cancelar o salir del texto
keys-orbit = En el escenario: mirar alrededor
keys-nudge = En el escenario: mover un personaje
keys-scrub = En la línea de tiempo: moverse y hacer zoom

## Lessons. The built-in ones are written in English in their own files, so only translations have course- keys.

lesson-json = Esta lección tiene un error en la línea { $line }: { $reason }.
lesson-newer = Esta lección usa el formato { $format }, que necesita un Runaway más nuevo.
lesson-program = Esta lección tiene un error en la línea { $line } de "{ $field }". { $reason }
lesson-count = En una lección, "{ $field }" debe tener de 1 a { $most } elementos.
lesson-unknown-key = Esta lección pulsa "{ $key }", que no es una tecla.
lesson-flawed = La solución de la propia lección no funciona, así que avisa a quien la escribió. { $reason }
lesson-no-part = La escena no tiene ninguna parte llamada { $part }.
lesson-no-character = Esta lección necesita a { $name }. Usa Deshacer para que { $name } vuelva.
lesson-mistake = Antes hay que corregir un error. { $reason }
lesson-failed = El programa se detuvo por un problema. { $reason }
lesson-too-busy = El programa hace demasiadas cosas para poder comprobarlo. ¿Hay un bucle que dura demasiado?
lesson-region = Lección
lesson-progress = Paso { $step } de { $steps }
lesson-back = Paso anterior
lesson-next = Seguir
lesson-hint = Pista
lesson-goal = Ver la meta
lesson-check = Comprobar
lesson-leave = Salir de la lección
lesson-passed = ¡Lo lograste!
lesson-not-yet = Todavía no. { $hint }
lesson-next-lesson = Lección siguiente
lesson-all-done = Esa fue la última lección. Abre un ejemplo y hazlo tuyo.
lesson-pointer = La lección señala aquí
lesson-invitation = ¿Es tu primera vez? Haz que un personaje se mueva en menos de un minuto.
lesson-start = Empezar lección 1
lesson-numbered = { $number }. { $title }
lesson-done = { $lesson } (hecha)
lesson-list-hint = Cada una se abre como un proyecto aparte, y tus intentos anteriores se quedan en Mis proyectos.
lesson-examples-hint = Del más sencillo al más completo. Cada uno se abre como una copia que puedes cambiar.

## The titles of the built-in examples and models, by the names of their files

title-backflip = Mortal hacia atrás
title-dodge-the-spiders = Esquiva las arañas
title-eight-legged-walk = Paseo a ocho patas
title-forward-spiral = Espiral hacia delante
title-going-up = ¡Subimos!
title-human-walk = Caminata humana
title-karate-kick = Patada de karate
title-open-the-vault = Abre la caja fuerte
title-penalty-kick = Tiro de penalti
title-slithering-snake = Serpiente que repta
title-spider-surprise = Araña sorpresa
title-storm-at-night = Tormenta de noche
title-the-lost-ball = La pelota perdida
title-wave = Saludo
title-ball = Pelota
title-bird = Pájaro
title-box = Caja
title-camera = Cámara
title-cone = Cono
title-cylinder = Cilindro
title-dog = Perro
title-door = Puerta
title-footballer = Futbolista
title-goal = Portería
title-house = Casa
title-humanoid = Humanoide
title-lamp = Lámpara
title-platform = Plataforma
title-robot = Robot
title-robot-arm = Brazo robot
title-scientist = Científico/a
title-sign = Cartel
title-snake = Serpiente
title-spider = Araña
title-sun = Sol
title-tree = Árbol
title-view = Vista

## For screen readers

reader-added = Añadido: { $block }
reader-changed = Cambiado: { $block }
reader-removed = { $count ->
        [one] Se quitó un bloque.
       *[other] Se quitaron { $count } bloques.
    }
reader-place = Dentro de { $block }.
reader-top-level = En el nivel principal.
reader-mistake = Error: { $fault }

describe-time = A los { $time }:
describe-nobody = No hay nadie en el escenario.
describe-middle = { $name } está en el centro del escenario, { $facing }.
describe-place = { $name } está { $place }, { $facing }.
describe-right = { $distance } a la derecha
describe-left = { $distance } a la izquierda
describe-up = a { $distance } de altura
describe-down = { $distance } bajo el suelo
describe-front = { $distance } hacia el frente
describe-back = { $distance } hacia el fondo
describe-facing-front = mirando al frente
describe-facing-right = mirando a la derecha
describe-facing-back = mirando al fondo
describe-facing-left = mirando a la izquierda
describe-turn = { $way } { $degrees }
describe-part = { $part }: { $turns }.
describe-points-up = { $part } apunta hacia arriba.
describe-points-down = { $part } apunta hacia abajo.
describe-points-forward = { $part } apunta hacia delante.
describe-points-back = { $part } apunta hacia atrás.
describe-points-sideways = { $part } apunta hacia un lado.
describe-at-rest = Todas las partes de { $name } están en reposo.
describe-hidden = { $name } no se ve.
describe-more = Y { $count } más.

## Keeping work

keep-untitled = Proyecto sin título
keep-saving = Guardando…
keep-saved = Guardado
keep-not-saved = Sin guardar
keep-full = «{ $name }» no se está guardando, porque este navegador no tiene más espacio. Descárgalo para no perderlo.
keep-unavailable = «{ $name }» no se está guardando, porque este navegador no deja que Runaway guarde nada. Descárgalo para no perderlo.
keep-clash = Este proyecto también se cambió en otra pestaña. Se guardan las dos versiones: las encontrarás en Archivo, Mis proyectos.
keep-clash-name = { $name } (otra versión)
keep-copy-name = { $name } (copia)
keep-damaged-name = { $name } dañado
keep-recovered = Lo último que se guardó de «{ $name }» estaba dañado, así que esta es la última versión correcta. La dañada se ha conservado, y puedes descargarla.
keep-task-failed = No funcionó, porque el almacenamiento de este navegador no lo permitió. No se cambió nada.
keep-refused = Este navegador no ha prometido conservar tus proyectos, y puede borrarlos si el equipo se queda sin espacio. Guárdalos todos en un archivo de vez en cuando.
keep-expiring = Este navegador borra tus proyectos si no vuelves en 7 días. Para conservarlos, usa Guardar todos mis proyectos, en Archivo, Mis proyectos.
keep-embedded = Runaway está dentro de la página de otro sitio, así que tu trabajo solo se guarda aquí. Guárdalo en un archivo para abrirlo en otro lugar.

notice-cannot-open = No se pudo abrir { $what }. { $reason }
notice-no-models = No se pudo cargar la lista de personajes. Revisa la conexión y recarga la página. { $reason }
notice-download = Descargar
notice-dismiss = Cerrar

projects-title = Mis proyectos
projects-hint = Los proyectos se guardan en este navegador, en este equipo. Guarda uno en un archivo para llevarlo a otro lugar.
projects-save-all = Guardar todos mis proyectos
projects-packed = Proyectos en tus descargas: { $count }. Para recuperarlos, usa Abrir un archivo.
projects-not-packed = No se pudo crear el archivo. Revisa la conexión e inténtalo de nuevo, o guarda cada proyecto en un archivo.
projects-bin = Papelera ({ $count })
projects-bin-hint = Los proyectos borrados esperan aquí hasta que los elimines.
projects-open = Abrir { $name }
projects-open-now = Abierto ahora
projects-duplicate = Duplicar { $name }
projects-delete = Borrar { $name }
projects-bring-back = Recuperar { $name }
projects-erase = Eliminar { $name } para siempre
projects-erase-yes = Borrar para siempre
projects-erase-sure = { $name } y sus puntos de restauración desaparecerán. No se puede deshacer.
projects-erase-short = Borrar…

points-title = Versiones anteriores
points-hint = Vuelve a como estaba este proyecto. Deshacer te trae de nuevo al presente.
points-none = Aún no hay ninguna. Mientras trabajas, se guarda una versión cada dos minutos.
points-before = Antes de { $date }
points-size = { $characters ->
        [one] 1 personaje
       *[other] { $characters } personajes
    }, { $blocks ->
        [one] 1 bloque
       *[other] { $blocks } bloques
    }

share-explained = Quien tenga este enlace recibe su propia copia del proyecto tal como está ahora. Todo el proyecto va dentro del enlace, así que no se sube nada.
share-too-large = Este proyecto es demasiado grande para un enlace. Guárdalo como página web, que se reproduce en cualquier navegador, y envía ese archivo.
share-afresh = Distinto cada vez
share-replay = Tal como lo reproduje
share-run-too-long = Tu última partida tiene demasiadas teclas y clics para un enlace, así que este empieza de cero.
share-carries = Lleva { $names }. Sin modelos, imágenes ni grabaciones propios, un proyecto suele caber.
share-unused = Para que quepa, el enlace omite lo que el programa no usa: { $names }.
share-link = Enlace
share-copy = Copiar enlace
share-embed = Copiar para una web
share-copied = Copiado.
share-not-copied = Este navegador no dejó que Runaway lo copiara. Selecciónalo en la ventana de compartir y cópialo tú.
share-code = Código para una web
share-page = Guardar como página web…
share-qr = Código QR del enlace
share-no-qr = Este enlace es demasiado largo para un código QR.
player-restart = Volver a empezar
player-more = Más opciones
player-speed = Velocidad
player-time = { $time } de { $length }
player-keys = Espacio reproduce o pausa, las flechas mueven la vista y D describe la escena. Un juego se queda con las teclas, y Escape lo pausa.
player-failed = El programa se detuvo por un error. { $reason }
player-to-change = Para cambiar este proyecto, guárdalo en un archivo y ábrelo en Runaway.

## The page around the editor. The page reads these itself, before the editor has loaded, so each is one plain line.

page-loading = Cargando Runaway…
page-no-webgl = Runaway necesita WebGL 2 para dibujar sus personajes, y este navegador no lo tiene activado. Prueba con un Chrome, Edge, Firefox o Safari reciente, o pregunta a quien se encargue de este equipo.
page-old-browser = Este navegador es demasiado antiguo para Runaway. Actualízalo o prueba con otro.
page-not-loaded = No se pudo cargar Runaway. Revisa la conexión y recarga la página.
page-crashed = Lo sentimos, algo falló dentro de Runaway. Tu trabajo está a salvo: descárgalo ahora, o recarga para seguir desde lo último que se guardó.
page-graphics-lost = Los gráficos se detuvieron un momento. Tu trabajo está a salvo, y el editor ya vuelve.
page-player-stopped = Lo sentimos, el reproductor se detuvo. Recarga la página para volver a empezar.
page-file-damaged = Este archivo está dañado o le falta el final. Pídelo de nuevo.
page-download = Descargar mi proyecto
page-reload = Recargar
page-screen-reader = Activar el modo para lector de pantalla
page-drop = Suelta aquí un proyecto, una lección, un modelo o sus partes
page-not-found = Ese archivo no existe en este sitio.
page-refused = El sitio no envió { $file }. Avisa a quien lo administra: falta el archivo, o hay que configurar el servidor para que permita esa extensión.
page-other-site = Solo se pueden abrir archivos de este sitio.
page-offline = El sitio no respondió.
page-no-video = Este navegador no puede crear videos. Exporta un GIF o prueba con un navegador más nuevo.
page-video-insecure = Los navegadores solo crean videos en un sitio cuya dirección empieza por https. Exporta un GIF, o guarda el proyecto y ábrelo en un sitio así.
page-video-silent = Este navegador no puede poner sonido en un video, así que no lo tiene. Para tener sonido, usa un navegador más nuevo.
page-video-opus = Su sonido es Opus, el único que crea este navegador. Los navegadores y VLC lo reproducen. Otros programas pueden reproducirlo sin sonido o rechazarlo.
page-video-failed = El navegador no pudo terminar el video. Inténtalo de nuevo con una imagen más pequeña.

## The built-in lessons

course-first-move-title = Tu primer movimiento
course-first-move-step-1 = Esta es Ada. El fantasma morado muestra adónde debe ir. Haz clic en «mover adelante» para poner esa orden en tu programa.
course-first-move-step-2 = Ahora pulsa Iniciar.
course-first-move-hint-1 = Las órdenes están a la izquierda, bajo el nombre de Ada. Con un clic añades una.
course-first-move-hint-2 = Basta con un «mover adelante 1 m». Para quitar un bloque, haz clic en él y pulsa Supr.
course-first-move-check-1 = Ada debe terminar 1 m más adelante, justo donde está el fantasma.

course-parts-title = Mueve una parte
course-parts-step-1 = Ada está hecha de partes. Busca su brazo derecho, right_arm: está dentro de upper_body. También puedes hacer clic en él en el escenario.
course-parts-step-2 = Cada parte tiene sus propias órdenes. Haz clic en «ladear −45°», que alza el brazo de lado.
course-parts-step-3 = Haz clic en el número de tu bloque y cámbialo a −135. Luego pulsa Iniciar.
course-parts-hint-1 = Ada está de cara a ti, así que su brazo derecho queda a tu izquierda.
course-parts-hint-2 = El signo menos importa: −135 alza el brazo hacia fuera, y 135 lo cruza por su cuerpo.
course-parts-check-1 = Su brazo derecho debe terminar tan alto como el del fantasma: ladeado −135°.

course-iterative-title = Uno tras otro
course-iterative-step-1 = Ada tiene que rodear la caja. Un bloque «iterativo» ejecuta los bloques de dentro uno tras otro. Haz clic en él.
course-iterative-step-2 = Pon «mover adelante» dentro.
course-iterative-step-3 = Ahora un giro a su izquierda: «girar 90°».
course-iterative-step-4 = Un «mover adelante» más, y pulsa Iniciar. Mira cómo se ilumina cada bloque en su turno.
course-iterative-hint-1 = El orden importa. Arrastra un bloque hacia arriba o hacia abajo para cambiarlo.
course-iterative-hint-2 = Avanza, luego gira a la izquierda y luego avanza otra vez.
course-iterative-check-1 = Primero Ada debe avanzar 1 m en línea recta, para pasar la caja.
course-iterative-check-2 = Después debe girar a su izquierda y avanzar 1 m más.

course-simultaneous-title = Todo a la vez
course-simultaneous-step-1 = Pulsa Iniciar. Ada alza un brazo, y solo después el otro.
course-simultaneous-step-2 = Un bloque «simultáneo» inicia a la vez todo lo que tiene dentro. Haz clic en él.
course-simultaneous-step-3 = Arrastra dentro los dos bloques «ladear», y pulsa Iniciar otra vez.
course-simultaneous-hint-1 = Arrastra un bloque por su borde izquierdo. Se abre un hueco donde va a caer.
course-simultaneous-hint-2 = Los dos «ladear» deben estar dentro del mismo bloque «simultáneo».
course-simultaneous-check-1 = Los dos brazos deben terminar estirados hacia los lados.
course-simultaneous-check-2 = Los brazos aún se mueven uno tras otro. Pon los dos «ladear» dentro de un solo bloque «simultáneo».

course-repeat-title = Hazlo otra vez
course-repeat-step-1 = Ada va a recorrer un cuadrado. Todos los lados son iguales, así que haz clic en «repetir».
course-repeat-step-2 = Pon un lado dentro: «mover adelante».
course-repeat-step-3 = Y una esquina: «girar 90°».
course-repeat-step-4 = ¿Cuántos lados tiene un cuadrado? Cambia el número del bloque «repetir» y pulsa Iniciar.
course-repeat-hint-1 = «mover» y «girar» deben estar los dos dentro del bloque «repetir».
course-repeat-hint-2 = Repetir 4 veces: mover adelante 1 m y girar en 90°.
course-repeat-check-1 = Ada debe llegar a cada esquina del cuadrado, una por una, girando siempre a su izquierda.
course-repeat-check-2 = Ada debe terminar donde empezó. Un cuadrado tiene cuatro lados.

course-while-title = Sigue adelante
course-while-step-1 = Ada quiere caminar hasta Sid, por lejos que esté. Un bloque «mientras» se repite mientras su condición sea verdadera. Haz clic en él.
course-while-step-2 = Haz clic en «elige condición» dentro del bloque, y elige «ada distancia a sid > 1,5».
course-while-step-3 = Pon «mover adelante» dentro y pulsa Iniciar. El monitor muestra la condición en cada vuelta.
course-while-hint-1 = El signo > significa «es mayor que». Ada camina mientras la distancia sea mayor que 1,5 m.
course-while-hint-2 = Contar pasos solo sirve para una distancia. Al comprobar, también se prueba con Sid en otros lugares.
course-while-trial-2 = Probé tu programa con Sid más lejos.
course-while-trial-3 = Probé tu programa con Sid más cerca.
course-while-check-1 = Ada debe detenerse más o menos a 1 m de Sid. Deja que un bloque «mientras» mida la distancia.

course-if-title = Solo si
course-if-step-1 = Ada debe retroceder, pero solo si Sid está cerca. Un bloque «si» ejecuta sus bloques solo cuando su condición es verdadera. Haz clic en él.
course-if-step-2 = Haz clic en «elige condición», y elige «ada distancia a sid < 2».
course-if-step-3 = Pon «mover adelante» dentro.
course-if-step-4 = Haz clic en «adelante» y cámbialo a «atrás». Luego pulsa Iniciar.
course-if-hint-1 = El signo < significa «es menor que».
course-if-hint-2 = «mover» debe estar dentro del bloque «si», o Ada retrocederá esté donde esté Sid.
course-if-trial-1 = Sid está cerca.
course-if-trial-2 = Probé tu programa con Sid lejos.
course-if-check-1 = Ada debe retroceder 1 m cuando él esté a menos de 2 m, y si no, quedarse donde está.

course-functions-title = Nombra un movimiento
course-functions-step-1 = Estos bloques hacen un saltito. Una función les da un nombre. Haz clic en el bloque «iterativo», luego en los tres puntos, debajo del programa, y luego en «Convertir en función…». Llámala hop.
course-functions-step-2 = Haz clic en el bloque hop, arriba del todo en el programa. Luego haz clic en «mover adelante», para que quede después del salto.
course-functions-step-3 = Ahora otro salto, sin copiar nada: abre «Más» y haz clic en hop, en Funciones. Luego pulsa Iniciar.
course-functions-hint-1 = El bloque «definir» solo dice qué significa hop. No pasa nada hasta que un bloque hop lo usa.
course-functions-hint-2 = Encima del bloque «definir» necesitas: hop, mover adelante, hop.
course-functions-check-1 = Ada debe saltar, avanzar 1 m y luego saltar otra vez.
course-functions-check-2 = Ada debe terminar en el suelo, 1 m más adelante.

course-variables-title = Cuenta las pulsaciones
course-variables-step-1 = Un bloque de evento se ejecuta cada vez que pasa algo. Abre «Más» y haz clic en «al pulsar espacio», en Eventos.
course-variables-step-2 = Pon «girar 90°» dentro.
course-variables-step-3 = Una variable recuerda un número. En Variables, haz clic en «aumentar score en 1».
course-variables-step-4 = Añade «decir». Luego arrastra el bloque redondo score desde Variables hasta sus palabras.
course-variables-step-5 = Pulsa Iniciar, y luego la barra espaciadora. Cada vez que Ada termine de hablar, vuelve a pulsarla. Luego pulsa Comprobar.
course-variables-hint-1 = «girar», «aumentar» y «decir» deben estar los tres dentro del bloque de evento.
course-variables-hint-2 = «poner score a 0» debe quedarse fuera, o la cuenta empezará de nuevo con cada pulsación.
course-variables-trial-1 = Pulsé espacio dos veces.
course-variables-trial-2 = Pulsé espacio tres veces.
course-variables-check-1 = Ada debe girar 90° a su izquierda con cada pulsación.
course-variables-check-2 = Ada debe decir cuántas pulsaciones van. Aumenta score antes de que lo diga.

course-text-title = De los bloques al texto
course-text-step-1 = Cada bloque es también una línea de texto, muy parecida a Python. Haz clic en «Ambos» para ver los dos lado a lado.
course-text-step-2 = En el texto, cambia el 1 por un 2. El bloque también cambia.
course-text-step-3 = En una línea nueva al final, escribe ada.yaw(180) y luego pulsa Iniciar.
course-text-hint-1 = Una orden se escribe así: quién la hace, un punto, su nombre y sus números entre paréntesis.
course-text-hint-2 = Tus dos últimas líneas deben ser ada.move(forward, 2) y ada.yaw(180).
course-text-check-1 = Ada debe terminar 2 m más adelante. Cambia el número en la línea de move.
course-text-check-2 = Ada debe terminar de espaldas a ti. Añade la línea ada.yaw(180).
