### Every word that Runaway shows, in English.

language-name = English
list-and = { $most } and { $last }
thousands-separator = ,
decimal-separator = .
text-encoding = Line { $line } has letters that cannot be read. Save the file as UTF-8 text and try again.

## Models

model-fault-in-file = { $file }: { $fault }
model-place-line = { $file }, line { $line }
model-place-part = { $file }, for { $part }
model-json = This has a mistake: { $reason }.
json-wrong-kind = it has { $found } where it needs { $wanted }
json-missing = "{ $key }" is missing
json-twice = "{ $key }" is there twice
json-unknown = "{ $found }" is not one of { $known }
json-count = a whole number, 0 or more
json-whole-number = a whole number
json-number = a number
json-text = text in quote marks
json-truth = true or false
json-list = a list in square brackets
json-list-of = a list of { $count }
json-object = keys and values in braces
model-missing-mesh = { $mesh } is not in the model's folder.
model-no-model = There is no model here. Runaway reads glTF, VRM, OBJ, STL and VRML. From any other kind, export a .glb file.
model-only-animations = It has animations, but no shapes. Drop it on a character that has the same bones.
model-cannot-rig = That cannot be done to this part.
model-is-repeated = { $repeat } is made from { $part }. Remove { $repeat } first.
model-node-without-source = "node" needs a "source" at the top of the model, to take the node from.
model-node-used-twice = Two parts take the node { $node }. Use "copy" for the second.
model-bad-scale = "scale" must be a number above 0.
model-bad-directions = "forward" and "up" must lie along different axes.
model-too-far = Something here is more than 100 km from the model's origin. Check the numbers, or set "scale".
model-too-deep = Parts can lie at most { $most } deep inside each other.
model-old-gltf = This is glTF 1.0. Export it again as glTF 2.0.
model-glb-cut-short = This is not a whole glTF file: its end is missing.
model-not-zip = This is not a whole zip file ({ $reason }).
model-not-stl = This is not a whole STL file. It may have been cut short.
model-needs-extension = This file needs { $extension }, which Runaway cannot read. Export it without that.
model-short-buffer = { $buffer } is cut short, or belongs to another version of this file.
model-no-triangles = Its scene has no surfaces to show.
model-undecodable = The compressed data at { $item } cannot be unpacked ({ $reason }).
model-missing-texture = The texture { $texture } is missing, so plain colours are shown.
model-missing-materials = Its colours are in { $file }, which is missing.
model-broken-texture = The texture { $texture } is not a whole PNG, JPEG or WebP picture, so plain colours are shown.
model-huge-texture = The texture { $texture } is more than { $most } pixels along a side, so plain colours are shown.
model-too-many-textures = There are too many large textures, so { $texture } is left out. Make them smaller.
model-scaled = It was { $from } m across, and has been made { $to } m to fit the stage.
model-centred = It was far from its origin, and has been moved there.
model-turned = It did not face the front, and has been turned.
model-guessed-pivot = The pivot of { $part } was not where it joins on, so one has been guessed.
model-loose-segments = These { $count } files have become the parts of one model. Join them up in the rig editor.
model-unknown-key = "{ $key }" means nothing here.
model-unused-file = No part uses this file.
model-cameras = Its cameras are not used.
model-animations = { $count ->
        [one] Its animation is offered as a move.
       *[other] Its { $count } animations are offered as moves.
    } Only the turns of its parts and the travel of the whole are kept.
vrml-not-97 = It must begin with “#VRML V2.0 utf8”. Save it as VRML97, which is also called VRML 2.
vrml-cut-short = The file ends before a bracket or a quote mark is closed. It may have been cut short.
vrml-unexpected = “{ $found }” does not belong here.
vrml-unknown-name = USE { $name } comes before any DEF { $name }.
vrml-count = { $field } needs { $count ->
        [one] one number
       *[other] { $count } numbers
    }.
vrml-bad-index = { $field } names an item that its list does not have.
vrml-skipped = These kinds of node are skipped: { $nodes }.
model-other-scenes = Only its default scene is used.
model-points-and-lines = Points and lines are not shown.
model-morph-targets = Shape keys stay as they are in the file.
model-other-maps = Bumps, shine and glow are not shown.
model-smaller-textures = Its textures are shown at up to { $most } pixels a side, so that all of them fit.
model-extension = { $extension } is not used.
model-summary = { $parts ->
        [0] A prop
        [one] 1 part
       *[other] { $parts } parts
    }, with { $triangles } triangles
model-missing-file = This file is not in the model's folder.
model-unreadable = This file could not be read. { $reason }
model-newer-format = This is model format { $format }, which needs a newer Runaway.
model-unknown-base = It extends { $base }, but there is no model of that name.
model-extends-itself = Following "extends" leads round in a circle.
model-extends-with-parts = A model that extends another uses that skeleton, so it cannot list "parts" too.
model-bad-part-name = "{ $part }" cannot be a part's name. Use letters, digits and _, and start with a letter.
model-two-parts = Two parts beside each other are both called { $part }. Rename one.
model-backwards-limit = A limit of { $part } is backwards. Write it as [least, most].
model-unknown-original = { $part } repeats { $original }, but no part of that name comes before it in the same list.
model-same-point = { $first } and { $second } are attached at the same point. Give one of them an "at".
model-too-many-parts = A model can have at most { $most } parts.
model-too-many-triangles = A model can have at most { $most } triangles.
model-too-large = A model can be at most { $megabytes } MB.
model-not-gltf = This is not a whole glTF file ({ $reason }).
model-missing-buffer = It needs { $buffer }, which is not in the model's folder.
model-no-such-node = It has no node called { $node }.
model-damaged = The file is damaged at { $item }.

## Mistakes in a program

fault-with-fix = { $fault } Did you mean { $right }?
fault-unreadable = { $reason }
fault-strange-letter = { $letter } cannot be used here. If it is part of some text, put quotes round the text.
fault-unclosed-text = This text has no quote mark at its end.
fault-unclosed-bracket = A bracket is still open. Close it with { $closer }
fault-number-too-big = This number is too big.
fault-expected-symbol = "{ $symbol }" is missing here.
fault-expected-value = A value is missing here.
fault-expected-name = A name is missing here.
fault-unexpected = { $found } does not belong here. Is a comma or a bracket missing?
fault-reserved-word = "{ $word }" is one of Runaway's own words, so it cannot be a name.
fault-single-equals = To ask if two things are equal, write == with two signs.
fault-decimal-comma = Write decimals with a point, not a comma: { $number }
fault-body-on-same-line = Put what comes after the colon on the next line, moved in by four spaces.
fault-does-nothing = This line works something out, but does nothing with it.
fault-unknown-block = A line cannot start with "{ $word }" like this.
fault-cannot-assign = Only a variable or an item of a list can be set with =. To move or turn something, use a command.
fault-missing-body = This block needs lines under it, moved in by four spaces. Write pass to leave it empty.
fault-unexpected-indent = This line is moved in, but the line above it does not end in a colon.
fault-uneven-indent = This line does not line up with the lines above it.
fault-arm-without-if = An elif or an else must come straight after an if or an elif.
fault-nested-too-deep = This is nested too deeply. The limit is { $most } levels of blocks or brackets.
fault-too-many-blocks = This program is too long. The limit is { $most } blocks.
fault-too-many-characters = There are too many characters. The limit is { $most }.
fault-empty-slot = This slot is empty. Fill it in.
fault-top-level-only = "{ $word }" cannot go inside another block. Move it out to the top level.
fault-setting-not-written = This must be { $wanted }, written out, since the scene is set up before anything runs.
fault-setting-unused = A { $model } has no use for { $keyword }.
fault-second-scene = There is a scene line already. To change the scene while it runs, use sky, ground, weather or fog.
fault-second-equipment = Only { $first } is used. For another place to look from, add a view and cut to it.
fault-no-equipment = The scene has no { $name } yet. Click it in the Character Model Tree, or type: add { $name } = { $name }()
fault-no-such-file = This project has no file called “{ $file }”. Drop it on the page to add it.
fault-not-for-model = A { $model } has no “{ $command }”.
fault-out-of-range = This must be from { $least } to { $most }.
fault-removed = { $name } has been removed. Ask whether it exists first.
fault-carries-itself = { $rider } cannot be carried by { $carrier }, since it would then be carrying itself.
fault-carried-too-deep = More than { $most } things cannot ride one on another.
fault-faces-itself = { $name } cannot keep facing { $other }, which turns whenever it does.
fault-not-points = This needs { $wanted }.
fault-too-few-points = A curve needs at least two points.
fault-too-many-points = A curve or a path can have at most { $most } points.
fault-point-out-of-order = Point { $place } of the curve must come later than the one before it.
fault-bad-mask = A mask is 2 to { $most } numbers, such as [1, 3, 3, 1]. Its odd ones must not add up to 0, nor its even ones.
fault-name-taken = The name { $name } is used already. Choose another.
fault-unknown-model = There is no model called { $name }.
fault-broken-model = The { $name } model cannot be used. { $reason }
fault-model-not-here = The { $name } model is still loading.
fault-model-warning = In the { $name } model: { $reason }
fault-unknown-kind = { $name } is not a model, nor one of number, text, boolean, list, character and part.
fault-unknown-name = Nothing here is called { $name }.
fault-unknown-function = There is no function called { $name }.
fault-unknown-command = There is no command called { $name }.
fault-move-not-copied = { $name } is a ready-made move, and this program has no copy of it yet. Add it once from the character's commands.
fault-unknown-event = There is no event called { $name }.
fault-unknown-part = { $owner } has no part called { $name }.
fault-needs-brackets = This is not finished. A command or function needs brackets after it: { $name }(…)
fault-needs-subject = Say who should { $name }: put a character or a part, and a dot, in front.
fault-needs-no-subject = { $name } does not go after a dot. Write { $name }({ $subject }, …)
fault-no-such-axis = A { $part } only { $turns }, so it cannot { $command }.
fault-only-the-body = Only a whole character can { $command }, and a { $part } is just a part of one.
fault-missing-argument = { $name } needs a value for { $param }.
fault-too-many-arguments = { $name } takes { $most ->
        [0] nothing between its brackets
        [one] only one value
       *[other] only { $most } values
    }.
fault-needs-keyword = { $name } needs to know what this value is for. Write { $keyword }={ $value }
fault-unknown-keyword = { $name } has no setting called { $keyword }.
fault-given-twice = { $keyword } is given twice.
fault-wrong-model = { $name } is made for a { $wanted }, but this is a { $found }.
fault-wrong-argument = { $name } needs { $wanted } here, but this is { $found }.
fault-not-a-choice = "{ $word }" is not { $wanted }. Choose from { $choices }.
fault-gives-no-value = { $name } does not give a value back, so it cannot fill a slot.
fault-value-unused = { $name } gives a value, but nothing here uses it.
fault-any-out-of-place = "any" works only as the second thing in touching or on touch.
fault-not-shared-variable = Only a variable that the whole program shares can be shown on the stage.
fault-cannot-change = { $name } is not a variable, so it cannot be set. Choose another name.
fault-event-needs-text = Write this as text in quotes, like "space" or "go".
fault-function-in-event = An event cannot call { $name }, since a function may take time. Use a variable.
fault-break-outside-loop = break leaves a loop, but this one is not inside a loop.
fault-break-in-branch = break cannot leave a loop from inside a simultaneous block.
fault-return-outside-function = return ends a function, but this one is not inside a function.
fault-return-in-branch = return cannot end a function from inside a simultaneous block.
fault-nobody-listens = Nothing is waiting for the message "{ $message }".
fault-wrong-type = This needs { $wanted }, but it got { $found }.
fault-unset = { $name } has no value yet. Set it before you use it.
fault-divide-by-zero = Nothing can be divided by zero.
fault-not-finite = The answer is too big to be a number.
fault-negative-root = A negative number has no square root.
fault-amount-too-big = This number is too big. The limit for an angle, a distance or a time is { $most }.
fault-negative-time = A time cannot be negative. Use 0 seconds or more.
fault-index-out-of-range = There is no item { $index }. { $count ->
        [0] The list is empty.
        [one] The list has only one item, at index 0.
       *[other] The list has { $count } items, at index 0 to { $last }.
    }
fault-index-not-whole = There is no item { $index }. The index into a list must be a whole number.
fault-empty-list = This list is empty, so it has no smallest or largest item.
fault-list-inside-itself = A list cannot be put inside itself.
fault-calls-too-deep = { $name } keeps being called without finishing. The limit is { $most } calls deep. Does it need an if to stop it?
fault-too-many-scripts = Too much is running at once. The limit is { $most } scripts and branches.
fault-too-many-items = The lists and texts have grown too big. The limit is { $most } items and letters in all.
fault-met-limit = { $part } cannot { $axis } past its limit of { $degrees }°, so it stops there.
fault-too-busy = The run was given up after { $most } loop passes and calls. Does this loop ever end? Use --until to play on regardless.
fault-too-much-output = The output has reached its limit of { $megabytes } MB, so the rest is left out.

verb-yaw = yaws
verb-pitch = pitches
verb-roll = rolls

kind-number = a number
kind-text = some text
kind-truth = true or false
kind-list = a list
kind-list-or-text = a list or some text
kind-character = a character
kind-part = a part
kind-character-or-part = a character or a part
kind-any = any character of a model
kind-value = a value
kind-direction = a direction
kind-ease = an ease
kind-key = a key
kind-colour = a colour
kind-sky = a sky
kind-ground = a ground
kind-weather = a kind of weather
kind-sound = a sound
kind-instrument = an instrument
kind-channel = something that a curve can change
kind-curvekind = a kind of curve
kind-curve = a list of times with their values, such as [[0, 0], [1, 45]]
kind-path = a list of places by x and z, such as [[1, 1], [0, 2]]
kind-keys = a letter, a digit, space, enter, left, right, up and down
kind-variable = a variable
kind-model = a model

preset-hello = Hello!
preset-message = go

## The command line

cli-about = Runs and checks Runaway programs
cli-run = Play a program, and print what it prints and says
cli-check = List errors and warnings, without running
cli-lesson = Mark the files, and those in any folders, by this lesson: a .lesson file, or a built-in one's number
cli-check-file = A text program (.rwy) or a project (.runaway). With --lesson, also a folder of them
cli-passed = { $file }: passed
cli-not-yet = { $file }: not yet: { $hint }
cli-not-marked = { $file }: skipped, since it is not a program or a project
cli-marked = { $passed } of { $count } passed.
cli-nothing-to-mark = There is no .runaway or .rwy file to mark.
cli-serve = Serve the editor, to this computer only
cli-port = The port. The browser keeps projects by port, so use the same one each time (8090)
cli-serve-site = Serve this folder, in place of the editor that is inside this program
cli-serving = Runaway is at { $address } (Ctrl+C stops it)
cli-cannot-listen = Port { $port } cannot be used: { $reason }. Choose another with --port.
cli-no-editor = This copy was built without the editor. Use the program that `cargo xtask package` makes, or give --site the folder of a built site.
cli-not-a-site = { $folder } has no index.html.
cli-convert = Turn a text program into a project or the reverse, or BVH motion capture into either
cli-model = Work with models
cli-model-check = Say what loads from a model, what is ignored, and what to fix
cli-model-path = A model folder, or a .glb, .gltf, .vrm, .obj, .stl, .wrl, .wrz or .zip file
cli-model-list = Refresh a hosted site's list of models and examples
cli-site = The site's folder, which holds index.html
cli-model-listed = { $count ->
        [one] 1 model is listed.
       *[other] { $count } models are listed.
    }
cli-ignored = ignored
cli-model-bounds = From { $min } to { $max }
cli-file = A text program (.rwy) or a project (.runaway)
cli-output = The file to write. Its ending, .rwy or .runaway, chooses the kind
cli-bad-output = The name after -o must end in .rwy or .runaway.
cli-convert-file = A text program (.rwy), a project (.runaway) or motion capture (.bvh)
cli-export = Play a program, and write the run as animated glTF, VRML97 or a table
cli-export-output = The file to write. Its ending, .glb, .wrl or .csv, chooses the kind
cli-bad-export = The name after -o must end in .glb, .wrl or .csv.
cli-fps = Rows for each second of a .csv. The other kinds have keys wherever they need them
cli-loop = Make a .wrl play again and again
cli-standard-output = Standard output
cli-unwritable = { $file } cannot be written: { $reason }
cli-model-left = The { $model } model is inside the project, and is left behind: a text program cannot carry it.
cli-file-left = The file { $file } was left behind: a text program cannot carry it.
cli-draft-left = Some unfinished text is inside the project, and is left behind: only the blocks are written.
cli-models = Add each folder of DIR as a model
cli-at = Take a sample of the poses and variables at T seconds
cli-until = Stop at T seconds if the program has not ended (60)
cli-seed = The seed for random
cli-press = Press KEY at T seconds, and hold it for SECONDS (0.1)
cli-click = Click PART, such as ada.upper_body.head, at T seconds
cli-json = Print the whole result as JSON
cli-bad-time = give a number of seconds, 0 or more, such as 1.5
cli-bad-press = give a time and a key, such as 1.5:space
cli-bad-click = give a time and a part, such as 1.5:ada.upper_body.head
cli-unknown-part = --click names { $part }, but the scene has no such part.
cli-unreadable = { $file } cannot be read: { $reason }
cli-unfinished = The program was still running at { $seconds } s. Use --until to play for longer.
cli-sample = { $time } s  { $part }  position { $position }  angles { $angles }
cli-error = error
cli-warning = warning

## Motion capture, and animations in models

bvh-at-line = Line { $line }: { $fault }
bvh-expected = “{ $found }” is here, where a BVH file has { $wanted }.
bvh-cut-short = The file ends where { $wanted } should come. It may have been cut short.
bvh-wrong-count = This frame has { $found } numbers, but the joints have { $wanted } channels.
bvh-too-few-frames = The file ends after { $found } of its { $wanted } frames. It may have been cut short.
bvh-no-motion = There are no frames of motion.
bvh-bad-frame-time = The frame time must be from 0.0001 to 10 seconds.
bvh-too-many-joints = There are more than { $most } joints.
bvh-too-long = It is too long. A motion can last up to { $minutes } minutes.
motion-dropped = { $count ->
        [one] One channel that slides, scales or reshapes a part was left out.
       *[other] { $count } channels that slide, scale or reshape parts were left out.
    }
motion-more = { $count } more
motion-unused = These joints move, but are left out: { $joints }.
motion-slides = These joints also slide, and only their turning is kept: { $joints }.
motion-upside-down = The performer is upside down nearly throughout. If that is not meant, export the motion again with Y up.
motion-unplayed = No joint was found for these parts, so they stay at rest: { $parts }.
motion-no-limbs = No arms or legs were recognised by the names of its joints. Drop the file on the editor to match them yourself.
motion-no-performer = The { $model } model, which would perform it, is broken.
motion-title = Motion capture
motion-for = { $file } has { $seconds } s of motion. It will become a function that { $name } performs.
motion-for-new = { $file } has { $seconds } s of motion. It will become a function, and a person will be added to perform it.
motion-use = Add it to the program
motion-match = Match the joints
motion-one-at-a-time = Motions are added one at a time. This is the first.
preset-animation = animation
preset-who = who
preset-performer = ada

## Exporting

export-too-large = The file would be larger than { $megabytes } MB. Export less of the run.
export-too-long = An export can last up to { $minutes } minutes.
export-no-picture = A picture could not be packed.
export-no-graphics = The graphics stopped part way. Try again.
export-too-many-blocks = There are too many blocks for one picture. Fold some, and try again.
export-title = Export
export-video = Video
export-video-help = With bubbles, weather and sound. It is seen through the camera if the scene has one, and otherwise from where you are looking now.
export-gif = GIF
export-gif-help = A small moving picture that loops, with no sound.
export-scene = Picture of the stage
export-scene-help = The moment that is on the stage now, as a PNG.
export-blocks = Picture of the blocks
export-blocks-help = The whole program as a PNG. Folded blocks stay folded.
export-blocks-name = { $name } blocks
export-more = For other programs
export-gltf = 3D animation (.glb)
export-gltf-help = The characters and their motion as glTF, for Blender or a game engine.
export-vrml = VRML world (.wrl)
export-vrml-help = The characters and their motion as VRML97.
export-csv = Table (.csv)
export-csv-help = The position and the angles of every joint in every frame, for a spreadsheet.
export-cannot-run = The program has a mistake to mend before it can be played.
export-as-played = It has the keys and clicks from when you last played it.
export-play-first = This program waits for keys or clicks. Play it first, and the export will have yours.
export-endless = This program does not end by itself. How many seconds do you want?
export-length = Length
export-720 = Usual (720p)
export-1080 = Large (1080p)
export-frames = { $count } frames a second
export-loops = Loop
export-once = Play once
export-start = Export
export-progress = Exporting… { $percent }%
export-stay = Keep this tab in front until it is done.
export-saved = { $file } is in your downloads.
export-left-words = Bubbles, titles and the words on signs are left out.
export-left-sounds = Sounds are left out.
export-left-scenery = The sky, the ground and the weather are left out.
export-left-lights = The sun and the lamps give no light.
export-left-fades = Colours and opacity stay as they start, and showing and hiding are sudden.
export-left-zoom = The camera keeps the zoom that it starts with.
export-left-bending = Skin does not bend: each piece of it goes with one bone.
file-too-large = This file is too large. The limit is { $megabytes } MB.

## Files and links

file-empty = This file is empty.
file-cut-short = This project is cut short: its end is missing.
file-not-a-project = This is not a Runaway project. Choose a file that ends in .runaway or .rwy.
file-damaged = This project is damaged on line { $line } of its file: { $reason }.
file-damaged-program = This project is damaged on line { $line } of its program. { $reason }
file-damaged-model = This project is damaged in { $file }, a file of its { $model } model.
file-damaged-medium = The project’s copy of { $file } is damaged.
refusal-too-large = A project's own models, pictures and recordings can be at most { $megabytes } MB together. Remove one first.
file-newer = This project is in format { $format }, from a newer Runaway. This one reads up to format { $known }.
file-damaged-link = This link is damaged, or its end is missing. Ask for the whole link again.

## Edits that cannot be made

refusal-gone = That block is not there any more.
refusal-into-itself = A block cannot go inside itself.
refusal-top-level-only = Functions and events cannot go inside another block.
refusal-arm-alone = An else stays with its if. Pick the whole if block.
refusal-bad-name = Use letters, digits and _ in a name, and start with a letter.
refusal-not-neighbours = Pick blocks that are next to each other.
refusal-leaves-function = These blocks have a break or a return that would not work in a function of its own.
refusal-shares-local = These blocks set { $name }, which the blocks around them need too. Pick those as well.
refusal-nothing-to-change = That would change nothing in these blocks.
refusal-line-changed = Someone else has changed that line, so your change no longer fits.
refusal-changed-since = Someone else has worked on this since, so it stays as it is.
refusal-damaged = That change is damaged, so it was not made.
message-other-format = That change is in format { $format }, from a different Runaway. This one reads format { $known }.
message-missing-files = That change needs a file that has not arrived yet.

## Blocks. Each gap is a slot. In a palette, a gap that is left out takes the one word before it away too.

block-yaw = { $subject } yaw { $switch } { $degrees } in { $seconds } { $ease }
block-pitch = { $subject } pitch { $switch } { $degrees } in { $seconds } { $ease }
block-roll = { $subject } roll { $switch } { $degrees } in { $seconds } { $ease }
block-yaw-to = { $subject } yaw { $switch } { $degrees } in { $seconds } { $ease }
block-pitch-to = { $subject } pitch { $switch } { $degrees } in { $seconds } { $ease }
block-roll-to = { $subject } roll { $switch } { $degrees } in { $seconds } { $ease }
block-by = by
block-to = to
block-reset = { $subject } reset in { $seconds } { $ease }
block-move = { $subject } move { $direction } { $metres } in { $seconds } { $ease }
block-move-to = { $subject } move to x { $x } y { $y } z { $z } in { $seconds } { $ease }
block-face = { $subject } face { $other } in { $seconds } { $ease }
block-keep-on-ground = { $subject } keep on ground { $keep }
block-say = { $subject } say { $text } for { $seconds }
block-think = { $subject } think { $text } for { $seconds }
block-colour = { $subject } colour { $colour } in { $seconds } { $ease }
block-opacity = { $subject } opacity { $amount } in { $seconds } { $ease }
block-hide = { $subject } hide in { $seconds } { $ease }
block-show = { $subject } show in { $seconds } { $ease }
block-size = { $subject } size { $times } in { $seconds } { $ease }
block-stretch = { $subject } stretch { $times } in { $seconds } { $ease }
block-write = { $subject } write { $text }
block-look-at = { $subject } look at { $other } in { $seconds } { $ease }
block-follow = { $subject } follow { $other } in { $seconds } { $ease }
block-zoom = { $subject } zoom { $times } in { $seconds } { $ease }
block-cut-to = { $subject } cut to { $view }
block-glide-to = { $subject } glide to { $view } in { $seconds } { $ease }
block-brightness = { $subject } brightness { $times } in { $seconds } { $ease }
block-switch-off = { $subject } switch off in { $seconds } { $ease }
block-switch-on = { $subject } switch on in { $seconds } { $ease }
block-scene = scene sky { $sky } ground { $ground } weather { $weather } fog { $fog }
block-sky = sky { $sky } in { $seconds } { $ease }
block-ground = ground { $ground } in { $seconds } { $ease }
block-weather = weather { $weather } in { $seconds } { $ease }
block-fog = fog { $amount } in { $seconds } { $ease }
block-lightning = lightning
block-play-sound = play sound { $sound } volume { $volume }
block-make-sound = { $subject } make sound { $sound } volume { $volume }
block-play-note = play note { $note } on { $instrument } for { $seconds }
block-stop-sounds = stop all sounds
block-hold = { $subject } hold { $thing }
block-drop = { $subject } drop bounce { $bounce }
block-throw = { $subject } throw { $speed } upwards { $degrees } bounce { $bounce }
block-points = { $count ->
    [one] 1 point
   *[other] { $count } points
  }
block-ride = { $subject } ride { $other }
block-let-go = { $subject } let go
block-keep-facing = { $subject } keep facing { $other } in { $seconds } { $ease }
block-stop-facing = { $subject } stop facing
block-curve = { $subject } curve { $what } { $points } { $kind } mask { $mask } wrap { $wrap }
block-follow-path = { $subject } follow path { $points } wrap { $wrap } in { $seconds } { $ease }
block-copy = copy of { $subject }
block-remove = { $subject } remove
block-read-copies = { $subject } copies
block-read-exists = { $subject } exists
block-read-size = { $subject } size
block-read-opacity = { $subject } opacity
block-print = print { $text }
block-title = title { $text }
block-wait = wait { $seconds }
block-wait-until = wait until { $test }
block-stop = stop everything
block-stop-others = stop other scripts
block-on-start = on start
block-on-key = on key { $key }
block-on-click = on click { $part }
block-on-touch = on { $part } touching { $other }
block-on-near = on { $part } near { $other } within { $metres }
block-on-every = on every { $seconds }
block-on-message = on message { $message }
block-send = send { $message }
block-distance-to = { $subject } distance to { $other }
block-touching = { $subject } touching { $other }
block-read-x = { $subject } x
block-read-y = { $subject } y
block-read-z = { $subject } z
block-read-yaw = { $subject } yaw angle
block-read-pitch = { $subject } pitch angle
block-read-roll = { $subject } roll angle
block-read-parts = { $subject } parts
block-read-side = { $subject } side
block-read-time = time
block-key-down = key { $key } down
block-any = any { $model }
block-random = random { $a } to { $b }
block-round = round { $number }
block-floor = round down { $number }
block-abs = size of { $number }
block-sqrt = square root of { $number }
block-sin = sin { $degrees }
block-cos = cos { $degrees }
block-min = smallest of { $a } { $b }
block-max = largest of { $a } { $b }
block-min-of-list = smallest in { $list }
block-max-of-list = largest in { $list }
block-append = append { $item } to { $list }
block-len = length of { $list }
block-range = range { $count }
block-range-from = range { $a } up to { $b }
block-show-variable = show variable { $variable }
block-hide-variable = hide variable { $variable }
block-iterative = iterative
block-iterative-subtitle = one after another
block-simultaneous = simultaneous
block-simultaneous-subtitle = all at once
block-forever = forever
block-while = while { $test }
block-if = if { $test }
block-elif = else if { $test }
block-else = else
block-break = break out of loop
block-repeat = repeat { $count } times
block-for = for each { $variable } in { $list }
block-simultaneous-for = simultaneous for each { $variable } in { $list }
block-def = define { $name }
block-return = return { $value }
block-return-nothing = return
block-local = local { $name } = { $value }
block-set = set { $target } to { $value }
block-increase = increase { $target } by { $value }
block-decrease = decrease { $target } by { $value }
block-list = list
block-item = item { $index } of { $list }
block-more = and { $count } more
block-switched-off = (off)

operator-and = and
operator-or = or
operator-not = not
operator-remainder = mod

unit-degrees = { $number }°
unit-metres = { $number } m
unit-seconds = { $number } s
unit-speed = { $number } m/s
unit-times = × { $number }
unit-note = { $number } ({ $name })
unit-note-names = C C# D D# E F F# G G# A A# B

choice-true = true
choice-false = false
choice-forward = forward
choice-backward = backward
choice-left = left
choice-right = right
choice-up = up
choice-down = down
choice-gentle = gentle
choice-linear = linear
choice-ease-in = ease in
choice-ease-out = ease out
choice-anticipate = anticipate
choice-overshoot = overshoot
choice-bounce = bounce
choice-red = red
choice-orange = orange
choice-yellow = yellow
choice-green = green
choice-blue = blue
choice-purple = purple
choice-pink = pink
choice-brown = brown
choice-gold = gold
choice-white = white
choice-grey = grey
choice-black = black
choice-original = original
choice-meadow = meadow
choice-desert = desert
choice-snow = snow
choice-night = night
choice-space = space
choice-sunset = sunset
choice-floor = floor
choice-clear = clear
choice-rain = rain
choice-storm = storm
choice-pop = pop
choice-ding = ding
choice-boing = boing
choice-whoosh = whoosh
choice-thud = thud
choice-click = click
choice-coin = coin
choice-buzz = buzz
choice-whistle = whistle
choice-fanfare = fanfare
choice-cheer = cheer
choice-creak = creak
choice-thunder = thunder
choice-piano = piano
choice-flute = flute
choice-bell = bell
choice-guitar = guitar
choice-beep = beep
choice-yaw = yaw
choice-turn = turn
choice-pitch = pitch
choice-roll = roll
choice-x = x
choice-y = y
choice-z = z
choice-colour = colour
choice-opacity = opacity
choice-size = size
choice-subdivision = subdivision
choice-natural = smooth
choice-catmull-rom = Catmull-Rom
choice-bezier = Bézier
choice-b-spline = B-spline
choice-key-space = space
choice-key-enter = enter
choice-key-left = left arrow
choice-key-right = right arrow
choice-key-up = up arrow
choice-key-down = down arrow

param-degrees = degrees
param-seconds = seconds
param-ease = ease
param-direction = direction
param-metres = metres
param-x = x
param-y = y
param-z = z
param-yaw = yaw
param-part = part
param-other = other
param-keep = keep
param-text = text
param-test = test
param-key = key
param-message = message
param-model = model
param-variable = variable
param-number = number
param-a = first
param-b = second
param-list = list
param-item = item
param-count = count
param-pitch = pitch
param-roll = roll
param-size = size
param-width = width
param-height = height
param-depth = depth
param-colour = colour
param-opacity = opacity
param-shown = shown
param-brightness = brightness
param-zoom = zoom
param-amount = amount
param-times = times
param-view = view
param-sky = sky
param-ground = ground
param-weather = weather
param-fog = fog
param-sound = sound
param-volume = volume
param-note = note
param-instrument = instrument
param-thing = thing
param-bounce = bounce
param-speed = speed
param-what = what
param-points = points
param-kind = kind
param-wrap = wrap
param-mask = mask

category-turning = Turning
category-moving = Moving
category-looks = Looks
category-camera = Camera and lights
category-scene = Scene
category-sound = Sound
category-together = Together
category-physics = Physics
category-curves = Curves
category-copies = Copies
category-control = Control
category-events = Events
category-sensing = Sensing
category-maths = Maths
category-lists = Lists
category-variables = Variables
category-functions = Functions

preset-variable = score
preset-list = things
preset-function = my_function
preset-pose = pose
preset-own-model = my_{ $model }
preset-item = number
preset-part = part
preset-local = mine
preset-copy = twin
preset-parameter = amount
preset-comment = What does this part do?
preset-score = Score:{ " " }

## What each block does

help-yaw = Turns about the upright axis. A positive angle turns to the character's left.
help-pitch = Tips forward or back. A positive angle tips an upright part forward.
help-roll = Tips to one side. A positive angle tips an upright part to the character's right.
help-yaw-to = Yaws until the angle is this one.
help-pitch-to = Pitches until the angle is this one.
help-roll-to = Rolls until the angle is this one.
help-reset = Takes the part, and all below it, back to rest. A character keeps its place and its yaw.
help-move = Moves the character from where it stands, steered by its yaw.
help-move-to = Moves the character in a straight line to a point.
help-colour = Paints a character, one part, or a light. Takes a word, or text such as "#ff8800". "original" takes the paint off.
help-opacity = Makes it see-through, with all that hangs from it: 0 is invisible and 1 is solid. It can still be touched.
help-hide = Fades it away. What is hidden cannot be touched or clicked.
help-show = Brings back what was hidden.
help-size = Grows or shrinks it from its feet: 2 is twice its usual size.
help-stretch = Above 1 makes it tall and thin. Below 1 squashes it short and fat.
help-write = Changes the words on a sign.
help-look-at = Turns and tips the camera to put something in the middle of the picture.
help-follow = Looks at something, and goes along with it from then on. Let go, or cut to a view, to stop.
help-zoom = Makes things look nearer without moving: 2 is twice as large as usual.
help-cut-to = Jumps to a saved view.
help-glide-to = Flies smoothly to a saved view.
help-brightness = Makes the sun or a lamp brighter or dimmer: 1 is usual.
help-switch-off = Puts the sun or a lamp out.
help-switch-on = Lights the sun or a lamp again.
help-scene = How the stage looks before anything runs. A program has one such line, at the top level.
help-sky = Changes the sky, and the light with it. It can be a picture of your own.
help-ground = Changes the ground. It can be a picture of your own.
help-weather = Starts or stops rain, snow or a storm.
help-fog = Hides what is far away: 0 is clear and 1 is thick.
help-lightning = One gentle flash. It is left out for anyone who has asked their computer for less motion.
help-play-sound = Starts a sound, and carries straight on. It can be a recording of your own.
help-make-sound = Starts a sound that comes from here, so it is quieter from far away.
help-play-note = Plays a note, and waits for it. 60 is middle C, and each 1 is the next key of a piano.
help-stop-sounds = Silences every sound that is playing.
help-hold = From now on, that goes wherever this part goes. It does not jump into place.
help-ride = From now on, it goes wherever that goes. It does not jump into place.
help-let-go = Gets off what it rides on. Otherwise, puts down all that it holds.
help-keep-facing = Turns to face something, and stays facing it as either one moves.
help-stop-facing = Ends “keep facing”.
help-drop = Lets it fall and bounce, and waits until it is still. A bounce of 0 sticks, and 1 never stops.
help-throw = Throws it the way it faces, or the way its holder does, and waits until it is still.
help-curve = Takes an angle, a place, a colour, opacity or size through points in time. With wrap, it ends as it began, ready to repeat.
help-follow-path = Goes smoothly through points on the ground, facing along the way. With wrap, it comes back to where it began.
help-copy = Makes another one, just as it stands. Keep it in a variable to give it commands.
help-remove = Takes it off the stage for the rest of the run. Commands on it then do nothing.
help-read-copies = A list of its copies that have not been removed.
help-read-exists = True until it is removed.
help-read-size = How many times its usual size it is.
help-read-opacity = From 0 for invisible to 1 for solid.
help-face = Yaws the character the short way round to face someone.
help-keep-on-ground = While true, holds the character's lowest part on the ground, so that it sinks when its legs bend.
help-say = Shows a speech bubble.
help-think = Shows a thought bubble.
help-print = Writes a line in the Traversal Monitor.
help-title = Writes across the stage until the next title. Empty text clears it.
help-wait = Does nothing for a while.
help-wait-until = Waits until the test is true.
help-stop = Ends the run.
help-stop-others = Ends every other script and branch, and leaves their commands where they have got to.
help-on-start = Runs when Play is pressed, beside the main script.
help-on-key = Runs when the key is pressed, and again if it is still held when this ends.
help-on-click = Runs when the part, or anything below it, is clicked.
help-on-touch = Runs each time the two start to touch.
help-on-near = Runs each time the two come this close.
help-on-every = Runs again and again, this far apart.
help-on-message = Runs when the message is sent.
help-send = Starts every "on message" block for this message, and carries on.
help-distance-to = The metres between the two pivots.
help-touching = Whether any segment at or below the first overlaps one at or below the second.
help-read-x = How far across the stage its pivot is, in metres.
help-read-y = How high its pivot is, in metres.
help-read-z = How far towards the front of the stage its pivot is, in metres.
help-read-yaw = Its yaw now, in degrees.
help-read-pitch = Its pitch now, in degrees.
help-read-roll = Its roll now, in degrees.
help-read-parts = The parts just below it, as a list.
help-read-side = 1 for a part on the character's left, −1 on its right, and 0 in the middle.
help-read-time = The seconds since Play was pressed.
help-key-down = Whether the key is being held.
help-any = Any other character of this model. It fits in a touching block.
help-random = A number between the two. It is whole, with both ends included, if both are whole.
help-round = The nearest whole number. Halves go away from zero.
help-floor = The whole number at or below it.
help-abs = The number without its minus sign.
help-sqrt = The number that, times itself, makes this one.
help-sin = The sine of an angle in degrees.
help-cos = The cosine of an angle in degrees.
help-min = The smallest of two or more numbers.
help-max = The largest of two or more numbers.
help-min-of-list = The smallest number in a list.
help-max-of-list = The largest number in a list.
help-append = Adds an item to the end of a list.
help-len = How many items a list has, or how many letters some text has.
help-range = A list of this many numbers, counting from 0.
help-range-from = A list that counts from the first number, and stops before the second.
help-show-variable = Shows a variable and its value on the stage.
help-hide-variable = Takes a variable off the stage.
help-iterative = One after another: each block inside waits for the one before.
help-simultaneous = All at once: the blocks inside start together.
help-while = Runs the blocks inside again and again, for as long as the test is true.
help-if = Runs the blocks inside only if the test is true.
help-if-else = Runs one set of blocks if the test is true, and the other if it is not.
help-repeat = Runs the blocks inside this many times.
help-forever = Runs the blocks inside again and again, without end.
help-for = Runs the blocks inside once for each item of a list, in turn.
help-simultaneous-for = Runs the blocks inside for every item of a list, all at once.
help-break = Leaves the loop that it is in.
help-comment = A note for people. It does nothing.
help-arithmetic = Works out a sum. Click the sign to change it.
help-comparison = Compares two values. Click the sign to change it.
help-logic = Joins two tests into one.
help-not = True when the test is false.
help-negate = The same number with the other sign.
help-join = Joins text to another value.
help-variable = The value that this variable holds. Drag it into a slot.
help-set = Gives a variable a new value.
help-increase = Adds to a variable.
help-decrease = Takes away from a variable.
help-local = Makes a variable that belongs to this script or function alone.
help-list = A list of values. Use + and − to change its length.
help-item = One item of a list. The first is item 0.
help-set-item = Changes one item of a list.
help-call = Runs your function.
help-call-value = Runs your function, and is the value that it returns.
help-return = Ends the function. A value here is what the function gives back.
help-move-function = A ready-made move. Using it copies its function into your program, where you can change it.

sign-reset = back to rest
sign-hold = move it here first
sign-drop = move it up first
sign-sun-round = go round
sign-sun-rises = rise
sign-sun-sets = set
sign-turn-left = turn left
sign-turn-right = turn right
sign-tip-forward = tip forward
sign-tip-back = tip back
sign-tip-left = tip left
sign-tip-right = tip right
sign-twist-left = twist left
sign-twist-right = twist right
sign-swing-forward = swing forward
sign-swing-back = swing back
sign-swing-left = swing left
sign-swing-right = swing right
sign-swing-inward = swing inward
sign-swing-outward = swing outward
sign-lift-outward = lift outward
sign-raise = raise
sign-lower = lower

## The editor

bar-product = Runaway
bar-name = Project
bar-file = File
bar-examples = Examples
bar-lessons = Lessons
bar-settings = Settings
quality-heading = Picture quality
quality-automatic = Automatic
quality-best = Best
quality-medium = Medium
quality-fastest = Fastest
language-heading = Language
language-model-written = Translations are model-written.
language-not-fetched = That language could not be fetched. Check the connection.

order-play-or-pause = Play or pause
order-stop = Stop
order-step = Step to the next block
order-step-back = Step back to the last block
order-loop = Loop what is in view
order-breakpoint = Pause here (breakpoint)
order-run-to-block = Play up to this block
order-jump-to-block = Jump to when it ran
order-pose-by-hand = Pose by hand
order-undo = Undo
order-redo = Redo
order-took-away = That took away { $count ->
        [one] one block or character
       *[other] { $count } blocks
    }.
order-save-file = Save to a file
order-export = Export a video or a picture…
order-save-text = Save as text
order-save-starter = Save as a starter, with posing locked
order-open-file = Open a file…
order-new = New project
order-projects = My projects…
order-restore-points = Restore points…
order-share = Share
order-see-inside = See inside
order-shortcuts = Keyboard shortcuts
order-switch-theme = Light or dark
order-gallery = Add a character
order-show-everything = Show everything
order-describe = Describe the scene
order-go-to-tree = Go to the characters
order-go-to-palette = Go to the part's commands
order-go-to-selector = Go to the block selector
order-go-to-program = Go to the program
order-go-to-stage = Go to the stage
order-go-to-timeline = Go to the timeline
order-try = Try these blocks on their own
order-cut = Cut
order-copy = Copy
order-paste = Paste
order-duplicate = Duplicate
order-delete = Delete
order-select-all = Select all
order-move-up = Move up
order-move-down = Move down
order-switch-off = Switch off or on
order-fold = Fold or unfold
order-note = Add a comment
order-mirror = Mirror left and right
order-faster = Twice as fast
order-slower = Half as fast
order-unwrap = Take the blocks out
order-make-function = Make into a function…

tab-parts = Parts
tab-commands = Commands
tab-program = Program
tab-stage = Stage
tab-monitor = Monitor
tab-divider = Resize the panels
tab-bin = Drop here to delete

tree-title = Character Model Tree
tree-empty = Your characters, and all their parts, will be listed here.
tree-loading = loading…
tree-open = Show the parts of { $part }
tree-close = Hide the parts of { $part }
tree-camera = camera
tree-sun = sun
tree-scenery = sky and weather
tree-stage = Camera, sun and weather

gallery-title = Gallery
gallery-close = Close the gallery
gallery-hint = Drag one onto the ground, or click it to put it on the purple ring. To use a model of your own, drop its glTF, VRM, OBJ or STL files on the page.
gallery-own = Use a model of your own…
gallery-characters = Characters
gallery-props = Props

scenery-title = Sky and weather
scenery-close = Close sky and weather
scenery-own = A picture or sound…
scenery-commands = To change them in your story

media-unreadable = This browser cannot open { $file }. Try a PNG or a JPEG for a picture, and an MP3 or a WAV for a sound.
media-replaced = { $file } has taken the place of the one that was here.
media-is-sky = { $file } is now the sky. It can be the ground instead.
media-view-saved = Saved as { $name }. The camera can now cut or glide to it.

graph-region = Graph
graph-curve = Curve
graph-path = Path, seen from above
graph-close = Close the graph
graph-wrap = Wrap
graph-kind = Kind of curve: { $kind }
graph-previous = Previous point
graph-next = Next point
graph-time = Time
graph-value = Value
graph-add = Add a point
graph-delete = Delete this point
graph-limit = past the joint’s limit
graph-start = start
graph-playhead = Playhead
graph-help = Points. Click to add one, and drag to move it. Arrow keys move the selected one, and Delete removes it.
graph-point = Point { $place }: { $first }, { $second }

part-commands = Commands
part-moves = Ready-made moves
part-tumbles = Flips and tumbles
part-posed = The words fit the pose at this point in your program.
part-page = Kind of commands: { $page }
part-first = Basics
part-more = More turns and moves
part-starts-at = How it starts
part-put-here = Move it to my view
part-look-through = Look through it
part-save-view = Save my view
part-remove = Remove { $name }
part-removed = { $name } has left the stage. Undo brings { $name } back.
part-model = The model of { $name }
part-rig = Open the rig editor
part-recast = Change into { $model }
part-swap = Swap its shape…

arrival-failed = The model was not added. { $reason }
arrival-not-gltf = Runaway cannot read this kind of 3D file. Export it as glTF (.glb), and use that.
arrival-warnings = { $model } is here. { $warnings }
arrival-missing = { $model } needs more files. { $warnings } Drop what is missing on the page.
arrival-strays = The model has no use for { $files }. To add a file to the project, drop it by itself.
arrival-more = The rig editor lists { $count } more.
arrival-guessed = { $count ->
        [one] One pivot was
       *[other] { $count } pivots were
    } not at a joint, so Runaway has guessed. Check in the rig editor.
arrival-swapped = { $name } has new parts. Undo puts the old ones back.
arrival-moves = { $count ->
    [one] { $name } has a new move.
   *[other] { $name } has { $count } new moves.
}
arrival-completed = That file is now part of { $model }.
arrival-needs-file = One more file is needed
arrival-needs-file-hint = It was probably saved beside the model. Choose it, or drop it here.
arrival-choose = Choose the file…

rig-title = Rig editor
rig-done = Done
rig-parts = Parts of the model
rig-form = Rig settings
rig-hint = Click a part, in the list or on the stage, to change its joint. Changes are saved in this project, and Undo takes them back.
rig-for-one = Change only { $name }
rig-for-all = Change all { $count } of this model
rig-fixed = { $part } (fixed)
rig-download = Download its folder
rig-not-downloaded = The folder could not be made. { $reason }
rig-size = Size
rig-height = Height
rig-length = Length
rig-forward = Which way is forward
rig-forward-hint = Turn it until it stands up and faces the white arrow.
rig-turn-left = Turn left
rig-turn-right = Turn right
rig-tip = Tip back
rig-pivot = Pivot
rig-pivot-hint = The yellow dot that it turns about. Its shape stays where it is.
rig-body-pivot-hint = The yellow dot that the whole body flips about.
rig-place = Place
rig-place-hint = Moves the part, with all that hangs from it.
rig-report = Report
rig-ignored = Ignored: { $note }
rig-parent = Joined to { $part }
rig-repeats = This repeats { $part }, and changes when that does.
rig-follows = This follows { $part } in whatever you do not set here.
rig-go-to = Go to { $part }
rig-axes = How it turns
rig-axes-hint = A part with every axis fixed has no commands, and dotted names skip it.
rig-axis = { $axis }: { $kind }
rig-axis-fixed = fixed
rig-axis-free = free
rig-axis-limited = limited
rig-swing = Watch it { $axis }
rig-least = Least { $axis }
rig-most = Most { $axis }
rig-rest = Angles at rest
rig-rest-angle = { $axis } at rest
rig-copy = Copy
rig-mirror = Mirror
rig-map = Make it walk like a humanoid…
rig-map-title = Match its parts to a humanoid's
rig-map-hint = These are guesses: point at one to see it glow. Parts that are not chosen become fixed.
rig-map-use = Use these
rig-map-none = none
rig-map-role = { $role }: { $part }
rig-mapped = It now has a humanoid's parts, and can walk, wave and dance.
rig-mapped-partly = It now has a humanoid's parts, but nothing moves for { $parts }.
rig-switched-off = { $count ->
    [one] One block used a joint that the model no longer has, and has been switched off. Undo puts it all back.
   *[other] { $count } blocks used joints that the model no longer has, and have been switched off. Undo puts it all back.
}
rig-no-limbs = No arm or leg is matched, so it could not walk or wave. Choose some, or cancel.
rig-no-template = The humanoid could not be loaded, so there is nothing to match its parts to.

animator-title = Animator Tree
animator-blocks = Blocks
animator-text = Text
animator-both = Both
animator-program = Program
animator-holder = { $block } block
animator-breakpoint = { $block }, with a breakpoint
animator-inside = inside { $block } block
animator-first-place = empty program
animator-drop-here = drop blocks here
animator-empty = Drag a command here, or just click one. Then press Play.
animator-empty-scene = Your program goes here. First, put a character on the stage.

selector-while = while
selector-if = if
selector-repeat = repeat
selector-more = More
selector-recording = A sound of your own…
selector-drag-value = A round block is a value. Drag it into a slot of another block.

tools-name = Block tools
tools-hint = Click a block to try it, wrap it or copy it.
tools-hint-touch = Rest a finger on a block to pick it up.
tools-try = Try
tools-time = When it runs
tools-wrap = Wrap in
tools-more = More actions
tools-selected = { $count } selected
tools-select-next = Select the next block too

slot-label = { $what }: { $text }
slot-value = value
slot-who = who
slot-command = command
slot-by-or-to = by or to
slot-operator = sign
slot-name = name
slot-parameter = parameter
slot-comment = comment
slot-choose-test = choose a test
slot-choices = Choices
slot-parts-of = Parts of { $name }
slot-add-item = Add an item
slot-remove-item = Remove the last item
slot-add-parameter = Add a parameter
slot-add-arm = Add an else
slot-add-else = Add else
slot-add-elif = Add else if
slot-parameter-takes = This parameter takes
slot-a-model = a { $model }
slot-anything = anything
slot-move-left = Move it left
slot-move-right = Move it right
slot-remove-parameter = Remove it
slot-clear = Clear this slot
slot-dial = Angle dial
slot-past-limit = This joint only turns from { $least } to { $most }, so it will stop short.
slot-rub-out = Rub out
slot-needs-number = Type a number, like 45 or 0.5.
slot-needs-something = This slot cannot be left empty.

remedy-use = Use { $right }
remedy-give = Give to
remedy-give-all = All of { $gone }'s blocks to { $heir }

paste-faulty = That cannot be pasted as blocks. On its line { $line }: { $reason }
paste-nothing = There are no blocks to paste. Copy some first.

text-name = Program text
text-fault = Line { $line }: { $fault }
text-set-aside = You changed the blocks while some text was unfinished, so that text has been kept aside.
text-unfinished = The text has a mistake, so these blocks show its last good version. Open Text to fix it.
text-bring-back = Bring it back
text-discard = Throw it away

stage-region = Scene
stage-name = Stage
stage-empty = Drag a character here from the gallery
stage-zoom-in = Zoom in
stage-zoom-out = Zoom out
stage-boxes = Show boxes and axes
stage-viewing = Ways to look
stage-examine = Examine
stage-examine-help = Drag to go round the scene.
stage-walk = Walk
stage-walk-help = Drag to look about. Walk with the arrow keys or W A S D, or by scrolling or pinching.
stage-fly = Fly
stage-fly-help = Drag to look about. Fly with the arrow keys or W A S D, or by scrolling or pinching. E goes up and Q down.
stage-sound = Sound
stage-full = Full screen
stage-leave-full = Leave full screen
stage-story-camera = Back to the camera
stage-turn = Drag this arrow to turn the character
stage-figure = { $name } on the stage
stage-key = Key { $key }
stage-ghost = A ghost of the move

play-controls = Playing
play-play = Play
play-pause = Pause
play-refused = { $count ->
        [one] One thing needs fixing first: { $first }
       *[other] { $count } things need fixing first. The first is: { $first }
    }
play-unfinished-text = The text has a mistake in it. Fix it, or undo it, before you press Play.
play-cannot-try = These blocks cannot run on their own. { $reason }
time-controls = Stepping
time-name = Timeline
time-back = Back
time-step = Step
time-times = { $number }×
time-pace = Speed and looping
time-zoom-in = Zoom in on the timeline
time-zoom-out = Zoom out of the timeline
time-whole = Show the whole run
time-bar = { $what }, from { $start } to { $end }
time-many = { $count } commands
time-pressed = Key { $key }, pressed at { $time }
time-clicked = A click on { $name } at { $time }
time-clicked-copy = A click on a copy at { $time }
time-more-lanes = +{ $count } more
time-empty = Blocks that take time will show here.
time-cannot-run = The timeline shows once the program can run.
time-outdated = This is the run from before your change, until the program can run again.
time-catching-up = Getting there…
time-never-ran = That block does not run in this playing of the program.
time-new-future = A new future starts here. The keys and clicks that came later are forgotten.

pose-hint = Click a part, and drag the knobs on its rings. Or drag a hand or a foot. Your pose turns into blocks here.
pose-ring = { $axis } ring
pose-keep = Add to the program
pose-keep-as = Make it a function…
pose-name = Name the pose
pose-again = Start again
pose-close = Stop posing
pose-locked = Posing by hand is switched off in this project.

monitor-title = Traversal Monitor
monitor-empty = Press Play to see each step of your program here as it runs.
monitor-now = now
monitor-progress = { $code }, { $percent }% done
monitor-running = in { $code }
monitor-more-running = and { $count } more
monitor-many-running = and many more
monitor-finished = The program has finished.
monitor-said = { $who } says: { $text }
monitor-thought = { $who } thinks: { $text }
monitor-done = { $code } finished
monitor-branched = simultaneous started { $count ->
        [one] one branch
       *[other] { $count } branches
    }
monitor-fired = { $code } started
monitor-touched = { $first } touches { $second }
monitor-folded = …and { $count } more steps at the same instant
monitor-next = next
monitor-earlier = Earlier lines
monitor-breakpoint = { $code }, where you asked to pause
monitor-for = { $code } for { $name }
monitor-again = { $count } more times, last: { $last }
monitor-looped = { $code } made { $count ->
        [one] 1 pass
       *[other] { $passes } passes
    }
monitor-while-true = while: { $test } is { $result }, so it goes round
monitor-while-false = while: { $test } is { $result }, so it ends
monitor-if-true = if: { $test } is { $result }, so its blocks run
monitor-if-false = if: { $test } is { $result }, so its blocks are skipped
monitor-distance = distance { $value }
monitor-worked-out = { $term } ({ $value })
monitor-not-asked = { $term } (not asked)
monitor-ignored = { $code } was still running, so it did not start again
monitor-overlapped = { $first } and { $second } add up: both { $axis } { $part } at once
monitor-left-view = { $name } has left the view.
monitor-find = Find { $name }
monitor-everyone = Everyone
monitor-only = Only { $name }

inside-title = Variables
inside-empty = Press Play or Step to see the variables, and what each script is doing.
inside-value = { $name } = { $value }
inside-no-variables = No variable has a value yet.
inside-scripts = What is running, and what it is inside:
inside-no-scripts = No script is running.
inside-main = main script
inside-branch = branch
inside-at = { $script }, at { $code }
inside-more-calls = …{ $count } more calls…
inside-more-scripts = …and more

dialog-ok = OK
dialog-cancel = Cancel
dialog-close = Close

name-field = Name
name-project = Name this project
name-rename = Rename { $name }
name-variable = Make a variable
name-list = Make a list
name-function = Make a function

keys-hint = The single keys work whenever you are not typing.
keys-next = Next button or slot
keys-walk = Walk through parts or blocks
keys-extend = Select more blocks
keys-take = Add a block, or change a slot
keys-cancel = Cancel, or leave the text
keys-orbit = On the stage: look around
keys-nudge = On the stage: move a character
keys-scrub = On the timeline: wind and zoom

## Lessons. The built-in ones are written in English in their own files, so only translations have course- keys.

lesson-json = This lesson has a mistake on line { $line }: { $reason }.
lesson-newer = This is lesson format { $format }, which needs a newer Runaway.
lesson-program = This lesson has a mistake on line { $line } of "{ $field }". { $reason }
lesson-count = In a lesson, "{ $field }" must have from 1 to { $most } items.
lesson-unknown-key = This lesson presses "{ $key }", which is not a key.
lesson-flawed = The lesson's own solution does not work, so tell whoever wrote it. { $reason }
lesson-no-part = The scene has no part called { $part }.
lesson-no-character = This lesson needs { $name }. Use Undo to bring { $name } back.
lesson-mistake = There is a mistake to fix first. { $reason }
lesson-failed = The program stopped with a problem. { $reason }
lesson-too-busy = The program is too busy to check. Does a loop go on much too long?
lesson-region = Lesson
lesson-progress = Step { $step } of { $steps }
lesson-back = Previous step
lesson-next = Next
lesson-hint = Hint
lesson-goal = Show the goal
lesson-check = Check
lesson-leave = Leave the lesson
lesson-passed = You did it!
lesson-not-yet = Not yet. { $hint }
lesson-next-lesson = Next lesson
lesson-all-done = That was the last lesson. Open an example, and make it your own.
lesson-pointer = The lesson points here
lesson-invitation = New here? Make a character move in less than a minute.
lesson-start = Start lesson 1
lesson-numbered = { $number }. { $title }
lesson-done = { $lesson } (done)
lesson-list-hint = Each opens as a project of its own, and your earlier tries stay in My projects.
lesson-examples-hint = From the simplest to the richest. Each opens as a copy that is yours to change.

## The titles of the built-in examples and models, by the names of their files

title-backflip = Backflip
title-dodge-the-spiders = Dodge the spiders
title-eight-legged-walk = Eight legged walk
title-forward-spiral = Forward spiral
title-going-up = Going up
title-human-walk = Human walk
title-karate-kick = Karate kick
title-open-the-vault = Open the vault
title-penalty-kick = Penalty kick
title-slithering-snake = Slithering snake
title-spider-surprise = Spider surprise
title-storm-at-night = Storm at night
title-the-lost-ball = The lost ball
title-wave = Wave
title-ball = Ball
title-bird = Bird
title-box = Box
title-camera = Camera
title-cone = Cone
title-cylinder = Cylinder
title-dog = Dog
title-door = Door
title-footballer = Footballer
title-goal = Goal
title-house = House
title-humanoid = Humanoid
title-lamp = Lamp
title-platform = Platform
title-robot = Robot
title-robot-arm = Robot arm
title-scientist = Scientist
title-sign = Sign
title-snake = Snake
title-spider = Spider
title-sun = Sun
title-tree = Tree
title-view = View

## For screen readers

reader-added = Added: { $block }
reader-changed = Changed: { $block }
reader-removed = { $count ->
        [one] Removed one block.
       *[other] Removed { $count } blocks.
    }
reader-place = Inside { $block }.
reader-top-level = At the top level.
reader-mistake = Mistake: { $fault }

describe-time = At { $time }:
describe-nobody = There is nobody on the stage.
describe-middle = { $name } is in the middle of the stage, { $facing }.
describe-place = { $name } is { $place }, { $facing }.
describe-right = { $distance } to the right
describe-left = { $distance } to the left
describe-up = { $distance } up in the air
describe-down = { $distance } below the ground
describe-front = { $distance } towards the front
describe-back = { $distance } towards the back
describe-facing-front = facing the front
describe-facing-right = facing right
describe-facing-back = facing the back
describe-facing-left = facing left
describe-turn = { $way } by { $degrees }
describe-part = { $part }: { $turns }.
describe-points-up = { $part } points up.
describe-points-down = { $part } points down.
describe-points-forward = { $part } points forward.
describe-points-back = { $part } points back.
describe-points-sideways = { $part } points out to the side.
describe-at-rest = Every part of { $name } is at rest.
describe-more = And { $count } more.

## Keeping work

keep-untitled = Untitled project
keep-saving = Saving…
keep-saved = Saved
keep-not-saved = Not saved
keep-full = "{ $name }" is not being saved, because this browser's storage is full. Download it, so that you do not lose it.
keep-unavailable = "{ $name }" is not being saved, because this browser is not letting Runaway store anything. Download it, so that you do not lose it.
keep-clash = This project was also changed in another tab. Both versions are kept: you will find them in File, My projects.
keep-clash-name = { $name } (other version)
keep-copy-name = { $name } (copy)
keep-damaged-name = { $name } damaged
keep-recovered = The newest save of "{ $name }" was damaged, so this is the last good version. The damaged one has been kept, and you can download it.
keep-task-failed = That did not work, because this browser's storage would not do it. Nothing was changed.

notice-cannot-open = { $what } could not be opened. { $reason }
notice-no-models = The list of characters could not be fetched. Check the connection and reload the page. { $reason }
notice-download = Download
notice-dismiss = Dismiss

projects-title = My projects
projects-hint = Projects are kept in this browser, on this computer. Save one to a file to take it somewhere else.
projects-bin = Bin ({ $count })
projects-bin-hint = Deleted projects wait here until you erase them.
projects-open = Open { $name }
projects-open-now = Open now
projects-duplicate = Duplicate { $name }
projects-delete = Delete { $name }
projects-bring-back = Bring back { $name }
projects-erase = Erase { $name } for good

points-title = Restore points
points-hint = Go back to how this project was. Undo brings you back to now.
points-none = There are none yet. As you work, an earlier version is kept every two minutes.
points-before = Before { $date }
points-size = { $characters ->
        [one] 1 character
       *[other] { $characters } characters
    }, { $blocks ->
        [one] 1 block
       *[other] { $blocks } blocks
    }

share-explained = Anyone with this link gets their own copy of the project as it is now. The whole project is inside the link, so nothing is uploaded.
share-too-large = This project is too large to fit in a link. Save it to a file, and share that instead.
share-link = Link
share-copy = Copy link
share-embed = Copy for a web page
share-copied = Copied.

## The page around the editor. The page reads these itself, before the editor has loaded, so each is one plain line.

page-loading = Loading Runaway…
page-no-webgl = Runaway needs WebGL 2 to draw its characters, and this browser does not have it switched on. Try a recent Chrome, Edge, Firefox or Safari, or ask whoever looks after this computer.
page-old-browser = This browser is too old to run Runaway. Please update it, or try another.
page-not-loaded = Runaway could not be loaded. Check the connection, then reload the page.
page-crashed = Sorry, something went wrong inside Runaway. Your work is safe: download it now, or reload to carry on from the last save.
page-graphics-lost = The graphics stopped for a moment. Your work is safe, and the editor is coming back.
page-download = Download my project
page-reload = Reload
page-screen-reader = Turn on screen reader support
page-drop = Drop a project, a lesson, a model or its parts here
page-not-found = There is no such file on this site.
page-other-site = Only files on this site can be opened.
page-offline = The site did not answer.
page-no-video = This browser cannot make videos. Export a GIF instead, or try a newer browser.
page-video-failed = The browser could not finish the video. Try again with a smaller picture.
