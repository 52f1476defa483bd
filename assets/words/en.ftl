### Every word that Runaway shows, in English.

list-and = { $most } and { $last }
thousands-separator = ,
text-encoding = Line { $line } has letters that cannot be read. Save the file as UTF-8 text and try again.

## Models

model-fault-in-file = { $file }: { $fault }
model-missing-file = This file is not in the model's folder.
model-unreadable = This file could not be read. { $reason }
model-json = Line { $line } has a mistake: { $reason }.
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
model-needs-extension = This file needs { $extension }, which Runaway cannot read. Export it without compression.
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
fault-expected-symbol = { $symbol } is missing here.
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
fault-name-taken = The name { $name } is used already. Choose another.
fault-unknown-model = There is no model called { $name }.
fault-broken-model = The { $name } model cannot be used. { $reason }
fault-model-not-here = The { $name } model is still loading.
fault-model-warning = In the { $name } model: { $reason }
fault-unknown-kind = { $name } is not a model, nor one of number, text, boolean, list, character and part.
fault-setting-not-a-number = This must be a plain number, since the scene is set up before anything runs.
fault-unknown-name = Nothing here is called { $name }.
fault-unknown-function = There is no function called { $name }.
fault-unknown-command = There is no command called { $name }.
fault-unknown-event = There is no event called { $name }.
fault-unknown-part = { $owner } has no part called { $name }.
fault-needs-brackets = To do this, put brackets after it: { $name }(…)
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
kind-keys = a letter, a digit, space, enter, left, right, up and down
kind-variable = a variable
kind-model = a model

preset-hello = Hello!
preset-message = go

## The command line

cli-about = Runs and checks Runaway programs
cli-run = Play a program, and print what it prints and says
cli-check = List errors and warnings, without running
cli-file = A program
cli-models = Add each folder of DIR as a model
cli-at = Take a sample of the poses and variables at T seconds
cli-until = Stop at T seconds if the program has not ended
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
file-too-large = This file is too large. The limit is { $megabytes } MB.

## Files and links

file-empty = This file is empty.
file-cut-short = This project is cut short: its end is missing.
file-not-a-project = This is not a Runaway project. Choose a file that ends in .runaway or .rwy.
file-damaged = This project is damaged on line { $line } of its file: { $reason }.
file-damaged-program = This project is damaged on line { $line } of its program. { $reason }
file-damaged-model = This project is damaged in { $file }, a file of its { $model } model.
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
