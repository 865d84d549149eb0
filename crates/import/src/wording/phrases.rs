//! How people word conditions and actions, each with our wording. The first that fits is taken.
//!
//! In a wording, `a|b` is either word, `a_b` is two words, `a?` may be left out and `@` is a point, which
//! fills two slots. `{…}` is a slot: see `slots`. In ours, `$0` is the first slot.

pub const CONDITIONS: &[(&str, &str)] = &[
    ("always", "always"),
    ("never", "never"),
    ("else|otherwise", "else"),
    ("or|or_(_filtered_)|or_filtered", "OR"),
    ("or_(_logical_)|or_logical", "OR (logical)"),
    ("at|on? the? start|beginning of? the? frame|level", "start of level"),
    ("run this? event? only? once", "run this event once"),
    ("only one|1 action when|if? the? event? loops?", "only one action when event loops"),
    ("on group activation", "on group activation"),
    ("group {name} is? activated|active|open|enabled", "group $0 is active"),
    ("group {name} is? deactivated|inactive|closed|disabled", "NEGATE: group $0 is active"),
    ("{number} chances|chance out of {number} at_random?", "random($1) < $0"),
    ("repeat {number} times", "repeat $0 times"),
    // Loops
    ("on each one? of? {object} ,? in? loop name|named? :? {name}", "on each $0 in loop $1"),
    ("on loop|fastloop|fast_loop :? {loop}", "on loop $0"),
    // Time
    ("every {time}", "every $0 ms"),
    ("every second", "every 1000 ms"),
    ("every {number} frames", "every $0 frames"),
    ("the? timer =|equals|is_equal_to {time}", "timer >= $0\nrun this event once"),
    ("the? timer {comparison} {time}", "timer $0 $1"),
    // The joystick
    (
        "repeat? while player_1|player|the_player? joystick? moves|moved|move|holds|presses|pressed? {way} is? pressed?",
        "repeat while joystick $0",
    ),
    (
        "repeat? while {player} joystick? moves|moved|move|holds|presses|pressed? {way} is? pressed?",
        "repeat while player $0 $1 pressed",
    ),
    (
        "repeat? while player_1|player|the_player? joystick? pressed|presses|holds? {fire} is? pressed|held?",
        "repeat while $0 pressed",
    ),
    (
        "repeat? while {player} joystick? pressed|presses|holds? {fire} is? pressed|held?",
        "repeat while player $0 $1 pressed",
    ),
    ("upon|on? player_1|player|the_player? :? joystick? presses|pressed|pressing {fire}", "player presses $0"),
    ("player_1|player? :? {fire} is? pressed", "player presses $0"),
    ("{player} :? joystick? presses|pressed {fire}", "player $0 presses $1"),
    ("player_1|player releases|released {fire}", "player releases $0"),
    ("player_1|player|joystick :? moved|presses|pressed {way}", "player presses $0"),
    ("{player} :? moved|presses|pressed {way}", "player $0 presses $1"),
    // The mouse
    (
        "the? user|player? clicks|click with? the? {button} mouse? button? on {object}",
        "player presses $0\nmouse is over $1",
    ),
    ("the? user|player? clicks|click on {object}", "player presses left mouse\nmouse is over $0"),
    ("the? user|player? clicks|click with? the? {button} mouse? button?", "player presses $0"),
    ("the? user|player clicks", "player presses left mouse"),
    ("repeat? while the? {button} mouse -? key|button? is? pressed|held|down", "repeat while $0 pressed"),
    ("the? mouse pointer|cursor? is|lays|lies? over {object}", "mouse is over $0"),
    // The keyboard
    ("repeat? while the? key? {key} key? is? pressed|held|held_down|down", "repeat while key $0 pressed"),
    ("repeat? while pressing|holding the? key? {key} key?", "repeat while key $0 pressed"),
    ("upon|on pressing|press the? key? :? {key} key?", "player presses key $0"),
    ("the? user|player presses the? key? {key} key?", "player presses key $0"),
    ("upon|on releasing the? key? {key} key?", "player releases key $0"),
    // Overlap
    ("{subject} is? overlapping|overlaping|overlaps|overlap another {object}", "$0 overlapping another $1"),
    ("{subject} is? overlapping|overlaping|overlaps|overlap with? {thing}", "$0 overlapping $1"),
    ("{subject} collides|colides|collide|collided|is_colliding with {thing}", "$0 collides with $1"),
    ("on? collision|colision between {object} and|& {thing}", "$0 collides with $1"),
    ("{subject} is? out_of|outside|outside_of the? play_area|playfield|frame|level", "$0 is outside the level"),
    ("{subject} is? in|inside the? play_area|playfield", "NEGATE: $0 is outside the level"),
    (
        "{subject} leaves|is_leaving the? play_area|playfield|frame on|at|by|to the? {side} side?",
        "$0 is leaving the level by the $1",
    ),
    ("{subject} leaves|is_leaving the? play_area|playfield|frame", "$0 is outside the level"),
    // Instances
    ("{subject} is visible", "$0 is visible"),
    ("{subject} is invisible|hidden", "NEGATE: $0 is visible"),
    ("pick|choose one_of|a_random|random {object} at_random?", "pick $0 at random"),
    ("pick|choose one|a|an? {object} at random", "pick $0 at random"),
    ("the? last {object} has_been|is destroyed", "count($0) = 0\nonly one action when event loops"),
    ("{subject} is? facing a? direction? :? {direction}", "direction($0) = $1"),
    ("{subject} animation {name} is? playing", "animation $1 of $0 is playing"),
    ("animation {name} of {object} is? playing", "animation $0 of $1 is playing"),
    (
        "{subject} animation {name} is_over|has_finished|is_finished|finished|has_ended",
        "animation $1 of $0 has finished",
    ),
    (
        "animation {name} of {object} is_over|has_finished|is_finished|finished|has_ended",
        "animation $0 of $1 has finished",
    ),
    // Values
    ("{compared} reaches 0", "$0 <= 0\nonly one action when event loops"),
    ("{flag} is|=? on|true", "$0 = 1"),
    ("{flag} is|=? off|false", "$0 = 0"),
    ("compare_two_general_values|compare_2_general_values|compare? :? {compared} {comparison} {value}", "$0 $1 $2"),
];

pub const ACTIONS: &[(&str, &str)] = &[
    ("do? nothing", "do nothing"),
    // Loops and groups
    ("start loop for each one? of? {object} ,? loop? name|named :? {name}", "start loop $1 for each $0"),
    ("start|run loop|fastloop|fast_loop :? {loop} for each one_of? {object}", "start loop $0 for each $1"),
    (
        "start|run loop|fastloop|fast_loop :? {loops} for|,|;|:? {number} times|time|loops",
        "start fastloop($0) $1 times",
    ),
    ("start|run loop|fastloop|fast_loop :? {loops} for|,|;|: {number}", "start fastloop($0) $1 times"),
    ("start|run loop|fastloop|fast_loop :? {loops} ,? once", "start fastloop($0) 1 times"),
    ("stop loop|fastloop|fast_loop :? {loops}", "stop fastloop($0)"),
    ("activate|open|enable the? group :? {name}", "activate group $0"),
    ("deactivate|close|disable the? group :? {name}", "deactivate group $0"),
    // The game
    ("go_to|jump_to? the? next frame|level", "next level"),
    ("restart the? current? frame|level", "restart level"),
    ("end|quit|exit the? application|game|app", "end game"),
    ("jump|go to frame|level :? {name}", "go to level $0"),
    (
        "center|centre the? display|screen|view|window at|on (_0_,_0_)|0_,_0 from {object}",
        "centre view on X position($0), Y position($0)",
    ),
    (
        "center|centre the? display|screen|view|window at|on @ from {object}",
        "centre view on X position($2) + $0, Y position($2) + $1",
    ),
    ("center|centre the? display|screen|view|window at|on @", "centre view on $0, $1"),
    ("center|centre the? display|screen|view|window at|on {object}", "centre view on X position($0), Y position($0)"),
    ("{player} :|-? ignore control|controls", "ignore control of player $0"),
    ("{player} :|-? restore control|controls", "restore control of player $0"),
    ("player? ignore player? control|controls", "ignore control"),
    ("player? restore player? control|controls", "restore control"),
    ("play sample|sound :? {file}", "play sound $0"),
    ("play and loop music :? {file}", "play music $0"),
    ("play music :? {file}", "play music $0 once"),
    ("stop any? music playing?", "stop music"),
    ("stop any|all sample|samples|sound|sounds playing?", "stop all sounds"),
    // Instances
    ("create a|an|new|object? {actor} at @ from|relative_to {object} layer_1?", "create $0 at $1, $2 from $3"),
    ("create a|an|new|object? {actor} at @ layer_1?", "create $0 at $1, $2"),
    ("create a|an|new|object? {actor} at {object}", "create $0 at 0, 0 from $1"),
    ("destroy {subject}", "destroy $0"),
    ("make {subject} invisible", "hide $0"),
    ("make {subject} visible|reappear", "show $0"),
    ("reappear|show {subject}", "show $0"),
    ("hide {subject}", "hide $0"),
    ("bring {subject} to the? front", "bring $0 to front"),
    ("bring|send {subject} to the? back", "send $0 to back"),
    ("set position|pos of? {subject} at|to|=|: @ from|relative_to {object}", "set position($0) to $1, $2 from $3"),
    ("set position|pos of? {subject} at|to|=|: @", "set position($0) to $1, $2"),
    ("set {actor} position|pos? at|to @ from|relative_to {object}", "set position($0) to $1, $2 from $3"),
    ("set {actor} position|pos at|to @", "set position($0) to $1, $2"),
    ("set position|pos of? {subject} at|to {object}", "set position($0) to 0, 0 from $1"),
    // Heading and looks
    ("set direction|dir of? {subject} to|=|: {direction}", "set direction($0) to $1"),
    ("set {actor} direction|dir to|=|: {direction}", "set direction($0) to $1"),
    (
        "set angle of? {subject} to|=|: {angle} ,|(? quality_=_0|quality_=_1|quality_:_0|quality_:_1? )?",
        "set angle($0) to $1",
    ),
    (
        "set scale of? {subject} to|=|: {number} ,|(? quality_=_0|quality_=_1|quality_:_0|quality_:_1? )?",
        "set scale($0) to $1",
    ),
    ("{subject} look at|in_the_direction_of (_0_,_0_)|0_,_0 from {object}", "make $0 look at $1"),
    (
        "{subject} look at|in_the_direction_of @ from {object}",
        "make $0 look at X position($3) + $1, Y position($3) + $2",
    ),
    ("{subject} look at|in_the_direction_of @", "make $0 look at $1, $2"),
    ("{subject} look at|in_the_direction_of {object}", "make $0 look at $1"),
    (
        "{subject} launch|shoot a|an? {object} toward|towards|at (_0_,_0_)|0_,_0 from {object} at|with|,? speed :|=? {speed}",
        "launch $1 from $0 toward $2 with speed $3",
    ),
    (
        "{subject} launch|shoot a|an? {object} toward|towards|at {object} at|with|,? speed :|=? {speed}",
        "launch $1 from $0 toward $2 with speed $3",
    ),
    (
        "{subject} launch|shoot a|an? {object} toward|towards|in_direction {direction} at|with|,? speed :|=? {speed}",
        "launch $1 from $0 with speed $3 in direction $2",
    ),
    ("{subject} launch|shoot a|an? {object} at|with|,? speed :|=? {speed}", "launch $1 from $0 with speed $2"),
    ("launch|shoot a|an? {object} from {actor} at|with|,? speed :|=? {speed}", "launch $0 from $1 with speed $2"),
    ("change|set|force animation frame of? {subject} to {number}", "show frame $1 + 1 of $0"),
    ("change|set animation sequence? of? {subject} to|: {name}", "play animation $1 on $0"),
    ("change|set {actor} animation sequence? to|: {name}", "play animation $1 on $0"),
    ("stop animation of? {subject}", "set animation speed($0) to 0"),
    ("start animation of? {subject}", "set animation speed($0) to 1"),
    // Values
    ("set|turn {flag} to|=|:? on|true", "set $0 to 1"),
    ("set|turn {flag} to|=|:? off|false", "set $0 to 0"),
    ("toggle {flag}", "set $0 to 1 - $0"),
    ("set|change {target} to|=|:|at {value}", "set $0 to $1"),
    ("add {value} to {target}", "add $0 to $1"),
    ("subtract|sub|substract|take {value} from|to {target}", "subtract $0 from $1"),
    ("add to {target} :|, {value}", "add $1 to $0"),
    ("subtract|sub from {target} :|, {value}", "subtract $1 from $0"),
    ("increase {target} by {value}", "add $1 to $0"),
    ("decrease|reduce {target} by {value}", "subtract $1 from $0"),
    ("{target} += {value}", "add $1 to $0"),
    ("{target} -= {value}", "subtract $1 from $0"),
];

/// An action only where its marker says that it is one.
pub const ASSIGNMENT: &[(&str, &str)] = &[("{target} = {value}", "set $0 to $1")];
