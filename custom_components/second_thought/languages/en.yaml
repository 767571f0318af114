name: English
# A brisk synthesiser. A read-back that ends in half this time was not heard.
characters_per_second: 18
decimal_mark: "."
thousands_mark: ","
unspaced_letters: ""
plural_endings: [s]

# Whole utterances, matched in every language at once.
phrases:
  confirm: [do it, go ahead, confirm]
  cancel: [
    cancel, cancel it, cancel that, stop, stop it, stop that, wait, wait a minute,
    wait a second, wait a moment, "no", nope, nah, never mind, never mind that,
    forget it, forget that, scratch that, hold on, hang on, abort, don't, do not,
    don't do it, do not do it, don't do that, don't bother, not now, not yet,
    leave it, no way, I changed my mind, not that one, wrong one, I didn't mean that]
  # Of those, what may also be said to a moving blind or to music.
  halt: [stop, stop it, stop that]
  # After a cancel phrase, these too put a quick change back at once.
  put_back: [put it back, put that back, put them back, change it back, undo, undo it, undo that]
  # Allowed just before or after a confirm phrase.
  emphasis: [just, now, right now]
  # These get a reminder of the confirm phrase, as agreement does.
  near_misses: [
    confirmed, confirm it, confirm that, I confirm, do, do that, do so, go for it, proceed,
    make it so, go on, go on then]
  # Questions about a proposal.
  repeat: [
    what, what was that, what did you say, say that again, say it again, say again, come again,
    repeat, repeat that, can you repeat that, could you repeat that, can you say that again,
    could you say that again, pardon, pardon me, sorry, excuse me, huh, I didn't hear that,
    I didn't catch that]
  which: [
    which, which one, which ones, which are they, which are those, what are they, name them,
    list them, which devices, which light, which lights, which lamps, which switches,
    which blinds, which curtains, which fans, which room, which rooms, how many]
  agreement: [
    "yes", yeah, yea, yep, yup, ya, ok, okay, sure, right, alright, all right,
    correct, that's right, that's correct, fine, good, great, sounds good,
    of course, absolutely, definitely, certainly, exactly, indeed, affirmative,
    uh huh, mhm, mm hmm, sure thing, you bet, very well, perfect, agreed]
  politeness: [please, thanks, thank you, thank you very much]
  # Allowed around a cancel phrase only.
  hesitation: [oh, um, uh, er, hmm, actually, sorry, oops, well]
  # What recognisers write when they hear nothing.
  noise: [you, bye, thank you, thank you very much, thanks for watching, thank you for watching]
  wake_words: [
    ok nabu, okay nabu, hey nabu, nabu, hey jarvis, jarvis, hey mycroft, alexa,
    hey rhasspy, hey home assistant, home assistant, computer]

# The parts that read-backs and answers are built from. A pair is [one, several].
speech:
  gap: " "
  lists:
    and: [", ", " and "]
    or: [", ", " or "]
    together: [", ", " and "]
    clauses: [", ", ", and "]
  more: {and: "{items} and {count} more", or: "{items} or one of {count} more"}
  # The first pattern that is found in a name picks its template.
  name:
    - ["^(the|my|our|all) |['’]s\\b|s['’] | \\d+$", "{name}"]
    - ["^((up|down)stairs|(in|out)(side|doors))$", "{name}"]
    - ["", "the {name}"]
  place:
    - ["^((up|down)stairs|(in|out)(side|doors))$", "{name}"]
    - ["\\b(floor|level|storey|balcony|terrace|patio|porch|deck|veranda|landing|roof|stairs|drive(way)?)( \\d+)?$", "on {name}"]
    - ["", "in {name}"]
  # A name loses its capitals if it is not a proper name and has them only on common words.
  proper_name: "[^\\w -]| (\\d+|[a-z])$"
  common_words: >-
    accent air alarm all and aquarium area at attic awning back balcony bar basement bath bathroom
    battery bed bedroom bedside bell bench big blanket blind board boiler bottom box bulb by cabinet
    camera car ceiling cellar chandelier charger cleaner closet coffee computer conditioner
    conservatory contact corner corridor counter cupboard curtain deck dehumidifier den desk detector
    dimmer dining dishwasher door doorbell downlight downstairs drape drive driveway dryer east
    electric energy entrance entry exhaust extractor fairy family fan first floodlight floor
    forecast fountain freezer fridge front garage garden gate grocery ground group guest hall hallway
    heat heated heater heating home hood hot house humidifier humidity in indoor indoors inside island
    kettle kid kitchen lamp landing lantern laundry leak led left level library light lighting list
    little living lobby lock loft lounge lower machine main maker master media meter middle mirror
    motion mower my near night nightlight north nursery of office on our outdoor outdoors outlet
    outside oven pantry path patio pendant player playroom plug pond pool porch power printer
    projector pump purifier radiator radio rail reading rear right robot roller roof room router
    sconce second sensor shade shed shelf shopping shower shutter side sink skylight small smoke
    socket sofa soundbar south speaker spot spotlight sprinkler stair stereo string strip study
    switch table tank television telly temperature terrace the thermometer thermostat third toilet
    top towel tree tube under underfloor upper upstairs utility vacuum valve wall wardrobe washer washing
    water weather west window workshop yard
  # Plural endings, and what each replaces. A name that ends in a common word with one is a plural.
  noun_endings: {s: "", es: "", ies: "y"}
  # What must follow the room in a name, for the room to be left out. The group is what is said.
  after_room: " (?!(?:and|to|room|side|area|left|right|main|top)\\b)([a-z]{2}.*)"
  named: {scene: "the scene {name}", script: "the script {name}", person: "{name}"}
  in_place: "{things} {place}"
  of_room: "{room} {kind}"
  in_rooms: "{things} in {count} rooms"
  in_home: "{things} in the house"
  excluding: "{plan}, but not {exceptions}"
  counted: "{count} {kind}"
  counters: {}
  with_unexposed: "{things} (including {count} unexposed {kind})"
  with_unlisted: [
    "{things} (with whatever is in that group, exposed or not)",
    "{things} (with whatever is in those groups, exposed or not)"]
  kinds:
    light: [light, lights]
    switch: [switch, switches]
    fan: [fan, fans]
    cover: [blind, blinds]
    climate: [thermostat, thermostats]
    media_player: [media player, media players]
    vacuum: [vacuum, vacuums]
    scene: [scene, scenes]
    script: [script, scripts]
    lock: [lock, locks]
    door: [door, doors]
    window: [window, windows]
    temperature: [thermometer, thermometers]
    humidity: [humidity sensor, humidity sensors]
    weather: [weather service, weather services]
    list: [list, lists]
    other: [device, devices]
  # Closer nouns, by device class.
  classes:
    cover:
      curtain: [curtain, curtains]
      shade: [shade, shades]
      shutter: [shutter, shutters]
      awning: [awning, awnings]
    media_player: {tv: [TV, TVs], speaker: [speaker, speakers]}
  # As it is offered, as it was done, and at its shortest, with no tense.
  verbs:
    "on": ["turn on {things}{mode}", "turned on {things}{mode}", "{things} on{mode}"]
    "off": ["turn off {things}", "turned off {things}", "{things} off"]
    # "Set the lamp to 40%" would be an order to a satellite that overhears it.
    set: ["set {things} {settings}{mode}", "changed {things} {settings}{mode}", "{things} {settings}{mode}"]
    set_while_off: [
      "set {things} {settings}, but leave {pronoun} off", "changed {things} {settings}, but left {pronoun} off",
      "{things} {settings}, still off"]
    open: ["open {things}", "started opening {things}", "open {things}"]
    close: ["close {things}", "started closing {things}", "close {things}"]
    play: ["resume {things}", "resumed {things}", "resume {things}"]
    pause: ["pause {things}", "paused {things}", "pause {things}"]
    stop: ["stop {things}", "stopped {things}", "stop {things}"]
    next: ["skip a track on {things}", "skipped a track on {things}", "next track on {things}"]
    previous: ["go back a track on {things}", "went back a track on {things}", "previous track on {things}"]
    mute: ["mute {things}", "muted {things}", "mute {things}"]
    unmute: ["unmute {things}", "unmuted {things}", "unmute {things}"]
    start: ["start {things}", "started {things}", "start {things}"]
    dock: ["send {things} back to the dock", "sent {things} back to the dock", "dock {things}"]
    activate: ["activate {things}", "activated {things}", "activate {things}"]
    run: ["run {things}", "started {things}", "run {things}"]
    restore: ["put {things} back as before", "put {things} back as before", "{things} back as before"]
  in_mode: " in {value} mode"
  pronoun: [it, them]
  # A pair is the usual form and a shorter one.
  settings:
    brightness: ["to {value}% brightness", "to {value}%"]
    dimmer: ["to be {value}% dimmer", "{value}% dimmer"]
    brighter: ["to be {value}% brighter", "{value}% brighter"]
    color: "to {value}"
    kelvin: "to {value} kelvin"
    warmer: ["to be {value} kelvin warmer", "{value} kelvin warmer"]
    cooler: ["to be {value} kelvin cooler", "{value} kelvin cooler"]
    position: "to {value}% open"
    speed: "to {value}% speed"
    volume: "to {value}% volume"
    quieter: ["to be {value}% quieter", "{value}% quieter"]
    louder: ["to be {value}% louder", "{value}% louder"]
    mode: "to {value}"
    temperature: "to {value} degrees"
    low: "to a low of {value} degrees"
    high: "a high of {value} degrees"
    colder: ["to be {value} degrees colder", "{value} degrees colder"]
    hotter: ["to be {value} degrees warmer", "{value} degrees warmer"]
  # States, modes, colours and weather. What is not here is said as it is.
  words:
    heat_cool: heat and cool
    any_mode: its last or default
    lightblue: light blue
    lightgreen: light green
    lightpink: light pink
    darkblue: dark blue
    darkgreen: dark green
    darkred: dark red
    royalblue: royal blue
    skyblue: sky blue
    hotpink: hot pink
    yellowgreen: yellow-green
    peachpuff: peach
    exceptional: extreme weather
    clear-night: clear
    partlycloudy: partly cloudy
    lightning-rainy: stormy
    lightning: stormy
    snowy-rainy: sleeting
    windy-variant: windy and cloudy
    fog: foggy
    hail: hailing
    returning: returning to the dock
  # The same for an entity that "is" in this state.
  predicates:
    heat: set to heat
    cool: set to cool
    dry: set to dry
    auto: set to auto
    heat_cool: set to heat and cool
    fan_only: set to fan only
    unknown: in an unknown state
    error: reporting an error
    standby: on standby
  predicates_of:
    person: &whereabouts {home: at home, not_home: away, "": "at {value}"}
    device_tracker: *whereabouts
    todo: {"0": empty}
    scene: {unknown: unused so far}
    sun: {above_horizon: up, below_horizon: down}
    update: {"on": waiting to be installed, "off": up to date}
    alarm_control_panel:
      armed_home: armed in home mode
      armed_away: armed in away mode
      armed_night: armed in night mode
      armed_vacation: armed in vacation mode
      armed_custom_bypass: partly armed
      pending: about to go off
    binary_sensor.motion: {"on": detecting motion, "off": detecting no motion}
    binary_sensor.occupancy: &presence {"on": detecting someone, "off": detecting nobody}
    binary_sensor.presence: *presence
    binary_sensor.moisture: {"on": wet, "off": dry}
    binary_sensor.smoke: {"on": detecting smoke, "off": detecting no smoke}
    binary_sensor.gas: {"on": detecting gas, "off": detecting no gas}
    binary_sensor.carbon_monoxide: {"on": detecting carbon monoxide, "off": detecting no carbon monoxide}
    binary_sensor.battery: {"on": low, "off": not low}
    binary_sensor.battery_charging: {"on": charging, "off": not charging}
    binary_sensor.connectivity: {"on": connected, "off": disconnected}
    binary_sensor.plug: {"on": plugged in, "off": unplugged}
    binary_sensor.problem: {"on": reporting a problem, "off": reporting no problem}
    binary_sensor.running: {"on": running, "off": not running}
  predicate: "{value}"
  moment: "{month} {day}, {year}, at {hour}:{minute:02} {half_day}"
  languages: {}
  items: ["{count} item", "{count} items"]
  measure: {"°C": "{value} degrees", "°F": "{value} degrees", "%": "{value}%", "": "{value} {unit}"}
  # For a temperature that is not in the home's scale.
  scales: {celsius: "{value} degrees Celsius", fahrenheit: "{value} degrees Fahrenheit"}
  units:
    hours: ["{count} hour", "{count} hours"]
    minutes: ["{count} minute", "{count} minutes"]
    seconds: ["{count} second", "{count} seconds"]
  half_days: [AM, PM]
  clock_hours: [12, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]
  weekdays: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
  months: [
    January, February, March, April, May, June, July, August, September, October,
    November, December]
  # A model's answer in which this is found claims to have acted, and is not spoken.
  claim: >-
    ^\W*((ok|okay|sure|alright|all right|of course|certainly|got it)\W*)*(all |it's |that's )?(done|set|on it|consider it|taken care)\b|\bI('ve| have|'ll| will|'m| am)?( just| now| already)? (turn|switch|dimm?|brighten|set|open|clos|lock|unlock|start|stopp?|activat|adjust|chang|add|schedul)(ed|ing|ting|e)?\b

# Satellites hear their own echo, so no reply may hold a confirm phrase in its last second.
# `closing` follows one that does, and so takes a second to say.
replies:
  read_back: 'Say "do it" to {plan}.'
  # For a plan so short that the phrase would fall in the last second.
  read_back_longer: 'Say "do it" and I will {plan}.'
  read_back_terse: "{plan}?"
  seems_done: It already seems to be that way.
  label_done: "{plan}"
  reminder: 'Say "do it" to make the change.'
  closing: That is all for the moment.
  all_done: Done.
  put_back: Okay, I put it back.
  already_put_back: I already put it back.
  dropped: I dropped the last request.
  done: "{plan}."
  failed: "{things} didn't respond."
  unknown: "I got no answer from {things}, so I don't know if that worked. I won't try again."
  not_sent: "I stopped before changing {things}."
  too_late: "Too late, it was already sent. {outcome}"
  already_done: "That was already sent. {outcome}"
  sent_before: "Okay, I'll send nothing more. My last change was already sent. {outcome}"
  recorded_done: That was already done.
  recorded_partial: That was already sent, and only part of it worked.
  recorded_failed: That was already sent, and it didn't work.
  recorded_unknown: I don't know if that worked. I won't try again.
  cancelled: Okay, nothing changed.
  interrupted: I heard something, so I stopped. Nothing changed.
  unclear: I may have missed some of that. Nothing changed.
  cut_off: The microphone closed before I could hear a "wait", so nothing changed.
  expired: That took too long, so nothing changed. Please ask again.
  unheard: You may not have heard me, so nothing changed. Please ask again.
  not_confirmed: That wasn't a confirmation, so nothing changed.
  nothing_pending: Nothing is waiting for an answer.
  superseded: I dropped that for your newer message.
  welcome: You're welcome.
  paused: Actions are paused, so nothing changed.
  was_paused: Actions were paused, so nothing changed. Please ask again.
  storage: I couldn't record that safely, so nothing changed.
  not_allowed: I'm no longer allowed to change that, so nothing changed.
  satellite_deaf: I couldn't hear you any more, so nothing changed.
  shutdown: I'm shutting down, so nothing changed.
  garbled: I didn't catch that, so nothing changed.
  recogniser_failed: Speech recognition isn't working, so nothing changed.
  speech_too_long: That went on too long for me, so nothing changed.
  # Just after a change, KEY_after_change takes the place of a KEY that says "nothing changed".
  garbled_after_change: I didn't catch that.
  recogniser_failed_after_change: Speech recognition isn't working.
  speech_too_long_after_change: That went on too long for me.
  retracted_after_change: Okay, I'll leave it as it is.
  scheduled_after_change: I can't schedule things or wait for a condition.
  model_unusable_after_change: The model's answer made no sense.
  listener_off: Listening is switched off.
  text_too_long: That's too long. I take up to {limit} characters.
  too_fast: That's too many messages. Please wait a minute.
  other_language: Sorry, I only speak {languages}.

  which_room: In which room?
  which_device: Which device?
  which_one: "Which one: {choices}?"
  missing_set_light_power: On or off?
  missing_set_power: On or off?
  missing_set_light: What brightness or colour?
  missing_set_position: Open, closed, or what percentage?
  missing_set_fan_speed: What speed?
  missing_set_climate: What temperature or mode?
  missing_set_volume: What volume?
  missing_control: What should it do?
  missing_timer: For how long?
  missing_add_to_list: What should I add?

  unknown_name: I don't know anything called "{heard}" here.
  unknown_something: I don't know that room or device.
  unknown_color: I don't know that colour.
  none: I can't see any {kind}.
  none_there: I can't see any {kind} {place}.
  nothing_left: That leaves nothing to change.
  nothing_to_undo: There's nothing to undo.
  between: That has to be between {low} and {high}.
  too_many_targets: That's too much at once. I take up to {limit} devices.
  too_many_steps: That's too much at once. Please ask for less.
  one_at_a_time: Please ask for those one at a time.
  forbidden: I'm not allowed to control that.
  no_permission: You don't have permission to control that.
  like_a_door: >-
    Going by names, {things} may work a door, gate or lock, and I never work those. If that is
    wrong, the owner can list the switch or cover under "Not really doors" in my options.
  unlisted_group: '"{group}" is a group that doesn''t say what is in it, so I can''t leave it out.'
  own_room_only: I can only control this room from here.
  negated: Okay, I'll leave it as it is.
  retracted: Okay, nothing changed.
  scheduled: I can't schedule things or wait for a condition, so nothing changed.
  unsupported: Sorry, I can't do that.
  not_understood: Sorry, I didn't understand that.

  unavailable: ["{things} is unavailable.", "{things} are unavailable."]
  off_limits: ["{things} is off limits.", "{things} are off limits."]
  cannot: "{things} can't do that."
  cannot_undo: "I can't undo that for {things}."
  is_off: ["{things} is off.", "{things} are off."]
  is_group: [
    "{things} is a group that may reach further, so I'm leaving it out. Ask for it alone by name, or expose its members to Assist.",
    "{things} are groups that may reach further, so I'm leaving them out. Ask for each by name, or expose their members to Assist."]
  is_room_group: [
    "{things} is a group that may reach further, so I'm leaving it out. Expose its members to Assist, or give it a name that no room has.",
    "{things} are groups that may reach further, so I'm leaving them out. Expose their members to Assist, or give each a name that no room has."]
  cannot_cool: "{things} can't cool."
  not_set_to_heat: ["{things} is not set to heat.", "{things} are not set to heat."]
  not_set_to_cool: ["{things} is not set to cool.", "{things} are not set to cool."]
  no_numbered_speeds: "I know no numbered speeds for {things}. Please say a percentage."
  at_limit: "{things} can't go any further."

  "yes": "Yes, {answer}"
  "no": "No, {answer}"
  is: ["{things} is {state}.", "{things} are {state}."]
  cannot_tell: "I can't tell. {answer}"
  holds: ["{things} has {state}.", "{things} have {state}."]
  last_used: ["{things} was last used on {state}.", "{things} were last used on {state}."]
  reads: ["{things} reads {state}.", "{things} read {state}."]
  and_more: ["There is one more.", "There are {count} more."]
  nothing_on: Nothing is on.
  at_level: "on, at {value}%"
  at_level_in_color: "on, {color}, at {value}%"
  at_volume: "{state}, at {value}% volume"
  at_speed: "on, at {value}% speed"
  at_position: "{value}% open"
  at_set_point: "{state}, at {value} degrees"
  at_range: "{state}, at {low} to {high} degrees"
  no_others_are: "No other {kind} are {state}."
  none_are: "No {kind} are {state}."
  both_are: "Both {kind} are {state}."
  all_are: "All {total} {kind} are {state}."
  some_are: ["{count} of {total} {kind} is {state}: {things}.", "{count} of {total} {kind} are {state}: {things}."]
  time: It's {hour}:{minute:02} {half_day}.
  date: It's {weekday}, {month} {day}, {year}.
  weather: It's {condition} and {temperature}.
  timer_start: Timer set for {length}.
  timer_cancel: Timer cancelled.
  timer_cancel_all: All timers cancelled.
  timer_pause: Timer paused.
  timer_resume: Timer resumed.
  timer_add: Added {length} to the timer.
  timer_remove: Took {length} off the timer.
  timer_left: "{length} left."
  timer_left_named: "{length} left on {label}."
  timer_not_found: There's no such timer.
  no_timers: There are no timers.
  multiple_timers_matched: Which timer? Say its name or its length.
  no_timer_support: This device has no timers.
  added: Added {item} to {things}.
  help: I can work lights and other devices, tell you how they are, set timers and add to lists. If I read a change back, it waits for your answer.
  greeting: Hello. What can I do for you?
  intent_failed: Sorry, that didn't work.

  model_off: I didn't understand that, and the model is switched off. Plain commands still work.
  model_cap: Today's limit of model calls is used up. Plain commands still work.
  model_quota: The model's quota is used up for now. Plain commands still work.
  model_no_credit: The model's account is out of credit. Plain commands still work.
  model_invalid_key: The model's key was refused. Plain commands still work.
  model_old_key: The model's key is of a kind that no longer works. Plain commands still work.
  model_blocked_key: The model's key is blocked. Plain commands still work.
  model_region: The model needs billing, or isn't offered in this region. Plain commands still work.
  model_missing: The chosen model is no longer offered. Plain commands still work.
  model_overloaded: The model is having trouble. Plain commands still work.
  model_unreachable: I couldn't reach the model. Plain commands still work.
  model_timeout: The model took too long. Plain commands still work.
  model_rejected: The model refused the request. Plain commands still work.
  model_unusable: The model's answer made no sense, so nothing changed.

  logbook_done: was changed with permit {permit_id}
  logbook_failed: did not respond to permit {permit_id}
  logbook_unknown: gave no answer to permit {permit_id}

# Words in the names of devices. docs/development/languages.md explains each list.
names:
  doors: [
    door, gate, lock, unlock, deadbolt, maglock, doorlock, latch, garage door, front door,
    back door, side door, roller door, door opener, gate opener, garage opener, boom barrier,
    electric strike]
  garages: [garage, carport, gate, driveway]
  rollers: [opener, barrier, strike, buzzer]
  shutters: [shutter]
  controls: [
    switch, relay, opener, button, control, controller, remote, motor, trigger, toggle, pulse,
    impulse, open, close, up, down, left, right, main, channel, output, shutter, roller, shelly]
  fittings: [
    light, lighting, lamp, lantern, spotlight, floodlight, led, bulb, sconce, blind, curtain, drape,
    shade, awning, window, plug, socket, outlet, camera, cam, bell, chime, speaker, fan, heater,
    heating, fridge, freezer, charger, sensor, alert, notification, wreath, decoration]
  locators: [by, at, in, near, above, over, beside, behind, next to, outside]
  lookalikes: [child lock, key lock, keypad lock, panel lock, button lock, out door, in door, gate way]
  windows: [window, skylight]
  kinds: [
    all, the, light, lighting, lamp, blind, curtain, shade, shutter, fan, switch, switches, plug,
    speaker, door]
  lights: [light, lighting]
  outdoors: [outside, outdoor, exterior]
  appliances: [
    fridge, refrigerator, freezer, cooler, oven, stove, hob, cooktop, grill, smoker, probe, kettle,
    dishwasher, washer, dryer, boiler, water, tank, pipe, flow, coil, pool, hot tub, aquarium,
    terrarium, soil, cpu, gpu, processor, disk, nas, router, printer, nozzle, battery, inverter,
    device temperature, internal, chip, dew point, target, set point]

# The words that requests are made of. docs/development/languages.md explains each part.
grammar:
  # Templates use hassil's syntax.
  rules:
    the: (the|my|our)
    light: (light|lights|lighting)
    dark: (dark|dim|gloomy|bright|harsh|glaring|dull|blinding)
    i_am: (i am|i'm|we are|we're)
    pastime: (save (energy|power|electricity)|sleep|read|relax|study|work|cook|eat|rest|nap|leave|see [better|well|clearly|properly]|go (out|to bed|to sleep)|take a nap|watch (tv|a movie|a film))
    occasion: (movie|film|party|dinner|supper|reading|sleep|sleeping|bed|studying|relaxing|working|cooking|work|nap|meal|guests|mood|moment|time being)
    doing: (turning|switching|putting|changing|making|shutting)
    very: (too|so|very|really|quite|pretty|a bit|a little|kind of|way too|far too|much too|a bit too|a little too)
    it_is: (it is|it's|this is|that is|that's|they are|they're)
    in_here: ([in|down|up|out] here|outside|now|for me)
    room: (room|area|space)
    house: (home|house|apartment|flat|household|building)
    shade: (bright|deep|soft|warm|cool|vivid|rich|gentle|calm|calming|romantic|relaxing|soothing|beautiful|solid|neon|vibrant|something|festive|cozy|cosy|subtle)
    to_you: "[you|we|i|u|someone|somebody]"
    a: (a|an|the|my)
    what_is: (what is|what's|tell me|give me)
    timer: (timer|countdown)
    set: (set|start|create|make|begin|run|put on|set up|give me|i need|i want)
    drop: (cancel|stop|delete|remove|clear|end|turn off|kill)
    add: (add|put|write|stick)

  place_endings: [s, floor]
  places:
    - living room|lounge|sitting room|front room|drawing room|livingroom
    - bedroom|master bedroom|main bedroom
    - bathroom|washroom|restroom|bath
    - toilet|loo|lavatory|restroom
    - hall|hallway|corridor|passage
    - entrance|entry|entryway|foyer|entrance hall
    - office|study|home office
    - garden|yard|back yard|back garden
    - patio|terrace
    - basement|cellar
    - attic|loft
    - kitchen|kitchenette
    - dining room|dining area|dining
    - laundry|laundry room|utility room
    - kids room|children's room|kid room|child's room
    - first floor|1st floor
    - second floor|2nd floor
    - third floor|3rd floor
    - downstairs|ground floor
    - upstairs|upper floor

  numbers:
    point: [point]

  # An unknown word shaped like a pet name, at either end of a command, addresses the assistant.
  address:
    names: ["[a-z]{1,3}[b-df-hj-np-tv-z](y|ie)"]
    never: [lobby|cubby|privy|baby|fairy|sony|eufy, cosy|cozy|party|early|daily|deny|copy|query|many]

  # What these mean at the start of a clause, in place of their meaning below.
  at_clause_start:
    verb: [switch|power]
    verb power=on aspect=brightness: ["light [it|them] up"]
    verb power=on aspect=brightness scope=here: ["light [in] (here|(this|<the>) <room>) up", light up here, light (this|<the>) <room>]
    kind=light wanted: [<light> please]
    link: [<i_am> in]
    verb power=on kind=light: ["light (the|my|our)"]
    question=polar: [is|are|was|were]
    question all kind=light: [any <light>]
    verb aspect=color: [color|colour]
    power=off kind=light: ["no [more] <light>"]

  words:
    # Things
    kind=light: [<light>, any light|<light> system|illumination, "(mood|hue|smart|led|electric|ambient) <light>", "[ceiling] light switch[es]", "light (fixture|fitting|source)[s]",
      "(philips [hue]|tube|accent|indoor|interior) <light>", "led[s]", <the> (dimmer|dimmers|dimmer switch)]
    kind=light called=lamp loose: [lamp]
    kind=light called=lamp loose plural: [lamps]
    kind=light called=bulb loose: ["[light] bulb"]
    kind=light called=bulb loose plural: ["[light] bulbs"]
    kind=light wanted: [
      "[get|put|have] some <light>", "(can i have|can we have|i need|i want|give me|give us|let there be|we need) [a|some] (light|lights)"]
    kind=switch: [switch]
    kind=switch plural: [switches]
    kind=switch called=plug,socket,outlet loose: ["[smart] (plug|socket|outlet|plug socket)[s]"]
    kind=fan: ["fan[s]"]
    kind=cover called=curtain,drape loose plural: [curtains|drapes]
    kind=cover called=curtain,drape loose plural=maybe: [curtain|drape]
    kind=cover called=blind,shade loose plural: ["[window] (blinds|shades)"]
    kind=cover called=blind,shade loose plural=maybe: ["[window] blind", <the> shade]
    kind=cover called=awning loose plural: [awnings]
    kind=cover called=awning loose plural=maybe: [awning]
    kind=cover called=shutter loose plural: [shutters]
    kind=cover called=shutter loose plural=maybe: [shutter]
    kind=climate: [hvac|climate|heat pump]
    kind=climate purpose=air_conditioning: [air conditioner|air conditioning|air con|ac]
    kind=climate aspect=temperature: ["thermostat[s]"]
    kind=climate called=heater,radiator: ["(heater|radiator)[s]"]
    kind=media_player: ["music|media|media player[s]|playback|song|track|movie|(tv|<the>) show"]
    kind=media_player called=tv,television,telly: [tv|television|telly]
    kind=media_player called=speaker loose: ["speaker[s]"]
    kind=vacuum: ["[robot] (vacuum|hoover) [cleaner]", roomba]
    kind=scene: [scene]
    kind=script: [script]
    kind=lock: [locks|the lock|door lock|deadbolt]
    kind=door: ["door[s]"]
    kind=door called=front_door loose: ["front door[s]"]
    kind=door called=back_door loose: ["back door[s]"]
    kind=door called=garage_door,garage loose plural: ["garage door[s]"]
    kind=door called=gate loose plural: ["gate[s]"]
    kind=door verb opening=open: ["open <the> garage"]
    kind=door verb opening=closed: ["(close|shut) <the> garage"]
    kind=other verb locking=locked: ["(arm|disarm) [<the>] alarm"]
    kind=window: ["window[s]"]
    kind=other: ["[water|gas|main] valve[s]", (alarm|security) (system|panel), (burglar|house|security) alarm]
    scope=here implies=off: [out here]
    scope=here: ["[down|up|over|around] here", "[this|my|our|the current|the whole|the entire] <room>", "(this|my|the) room's", this place]
    scope=home: [
      "[whole|entire] <house>", house's|home's, everywhere|all over, "(every|each|every single|each and every) (room|area|floor)[s]",
      "all [of] [<the>] (room|area|floor)s"]
    all: [all|every|each|every single|each and every|everything|both|anything]
    all kind=light: [any lights]
    pronoun: [it|them|that|those|things|em]

    # Switching
    verb: [
      turn|set|make|change|put|adjust|alter|modify|bring|get|give|flip|flick|toggle|shift|swap|use|have|let,
      move|take|go|control|do|provide|select|choose|tone|dial|crank|bump|send|become|try|add|look|replace,
      glow|shine|update|reset|push|roll|hit|fix|come|ease|knock|jack|step|pop|pull|set up|show]
    verb unsupported: [remove|get rid of|unplug]
    verb participle: [turned|switched|changed|made|adjusted|left|powered|<doing>|adjusting]
    participle: [started|added|cancelled|canceled]
    power=on preposition: ["on"]
    power=off: ["off"]
    power=off needs_noun: [out]
    verb power=off aspect=brightness: [go dark]
    verb power=off kind=light: ["power [<the>] <light> down"]
    verb power=on kind=light: ["power [<the>] <light> up"]
    verb power=on: [activate|enable|power up|fire up|turn on|switch on]
    verb power=on needs_noun: [wake up]
    verb power=on aspect=brightness: [illuminate]
    participle power=on: [activated|enabled|lit|lit up|running]
    verb power=off: [
      deactivate|disable|kill|cut|extinguish|douse|shut off|shut down|power down,
      turn off|switch off]
    participle power=off: [deactivated|disabled]
    verb opening=open: [open|open up]
    verb opening=closed: [close|shut]
    participle opening=open: [opened|opening|ajar]
    participle opening=closed: [closed|closing]
    verb locking=locked: [lock|lock up|arm]
    verb locking=unlocked: [unlock|disarm]
    participle locking=locked: [locked|armed]
    participle locking=unlocked: [unlocked|disarmed]
    verb command=start: ["(start|run|begin) [cleaning]"]
    verb command=start kind=vacuum: ["(start|begin) (vacuuming|hoovering)", "(vacuum|hoover) <the> <house>"]
    verb command=stop: ["(stop|cease|halt|end) [operating|using|cleaning]"]
    verb command=pause kind=media_player: [stop playing]
    verb command=play: [play|resume|unpause|continue]
    verb command=pause: [pause]
    command=next: ["[(skip to|play) [the]] next", skip]
    command=previous: ["[play|replay|go back to|go to] [the] previous", "(play|replay|go back to) the last"]
    command=previous kind=media_player: [go back (a|one) (song|track)]
    verb command=mute: [mute|silence]
    verb command=unmute: [unmute]
    verb command=dock: ["[return to [the|its]] dock", "[return] to [the|its] (base|charger)", return]
    verb command=dock kind=vacuum: ["send <the> [robot] (vacuum|hoover) [back] home"]
    undo: [undo|revert, (put|change|set|switch) (it|that|them) back, "undo <the> last (change|command)"]

    # Setting
    aspect=brightness: [
      "brightness [level[s]|setting]", luminosity|luminance|lumens|wattage|glare, <the> glow, of (full|max|maximum) brightness]
    aspect=strength: ["intensity|strength|[the] power|output|level[s]|amount"]
    aspect=color: ["(color|colour|hue|tint)[s]", colored|coloured|coloring|colouring, shade of|in shade, (color|colour) (scheme|tone), in (color|colour)]
    aspect=color needs_color: [shade|ambience|ambiance|atmosphere|mood]
    aspect=color kind=light: [<light> (shade|theme|tone|scheme)]
    aspect=color_temperature: [(color|colour|white) (temperature|temp), warmth]
    aspect=temperature: [temperature|temp]
    aspect=humidity: [humidity|humid]
    aspect=volume: [volume|sound|audio, volume level]
    aspect=speed: [speed]
    aspect=position: [position]
    direction=up: [up|upward|upwards|higher|stronger|strong|greater|bigger|intense|powerful|any higher]
    aspect=brightness direction=up positive: [bright]
    direction=down: [down|downward|downwards|weaker|weak|softer|soft|lesser|gentler|milder|mellow|mellower|smaller|subdued|any lower]
    direction=up speed=100: [high]
    direction=down speed=33: [low]
    verb direction=up aspect=brightness: ["add [some] (brightness|light)"]
    verb direction=down aspect=brightness: ["(cut|kill) [<the>] brightness"]
    verb direction=up: [increase|raise|boost|lift|enhance|intensify|strengthen|improve|pump up|ramp up]
    verb direction=down: ["decrease|lower|reduce|lessen|drop|soften|diminish|weaken|subdue|slow down|tone down|(cut down|cut back) [on]"]
    participle direction=up: [increased|raised|increasing|raising]
    participle direction=down: [decreased|lowered|reduced|decreasing|lowering|reducing]
    aspect=brightness direction=up: ["[any] brighter|brightly [lit]|lighter|well lit|better lit"]
    aspect=brightness direction=down: [
      "[any] (dimmer|darker)", dark|duller|dull|fainter|faint, "dimly [lit]", "not (so|as|that|too|quite so) (bright|harsh)", less (harsh|glaring|blinding)]
    verb aspect=brightness direction=up: [brighten|lighten]
    verb aspect=brightness direction=down: ["dim [out]|darken|fade"]
    participle aspect=brightness direction=up: [brightened|brightening]
    participle aspect=brightness direction=down: [dimmed|darkened|dimming|darkening]
    aspect=volume direction=up: [louder]
    aspect=volume direction=down: [quieter]
    aspect=speed direction=up: [faster]
    aspect=speed direction=down: [slower]
    degree=up: [more|extra|additional]
    degree=down: [less]
    warmth=up: [warmer|warm|hotter|hot]
    warmth=down: [cooler|colder|cold]
    warmth=down question: [how cool]
    slight: ["[a] (little|bit|little bit|tad|touch|notch|tiny bit|smidge)", "a (couple [of]|few) (notches|levels|steps|shades)", "(a|one) (step|level|shade|notch)", slightly|somewhat]
    extreme: ["all the way|completely|fully|totally|as much as possible|as possible"]
    level=100: [max|maximum|highest|full|fullest|full blast]
    verb level=100: [maximize|maximise|max out]
    level=100 aspect=brightness: [brightest]
    level=1: [min|minimum|lowest|minimal]
    verb level=1: [minimize|minimise]
    level=1 aspect=brightness: [dimmest|darkest]
    level=50: [half|half way]
    level=50 speed=66: [medium|mid]
    level=25: ["[one] quarter"]
    level=75: [three quarters]
    unit=percent: [percent|percentage|pct]
    unit=kelvin: ["k|kelvin[s]|degrees kelvin"]
    unit=degrees: ["degree[s]"]
    unit=degrees scale=celsius: [celsius|centigrade|c]
    unit=degrees scale=fahrenheit: [fahrenheit|f]
    kelvin=1900: [candle light]
    kelvin=2700: [warm white|soft white]
    kelvin=4000: [cool white|cold white|neutral white]
    kelvin=6500: ["daylight [white]"]
    # Or "to day light" would be "today" and a noun.
    kelvin=6500 to: ["to daylight [white]"]
    mode=heat: [heat]
    mode=cool: [cool]
    mode=heat purpose: [heating]
    mode=cool purpose: [cooling]
    mode=auto: [auto|automatic]
    mode=dry: [dry|dehumidify]
    mode=fan_only: [fan only|fan mode]
    color=white: ["[bright|pure|plain|normal|regular] white"]
    color=red: ["[<shade>] red", reddish]
    color=orange: ["[<shade>] orange", amber]
    color=yellow: ["[<shade>] yellow", yellowish]
    color=green: ["[<shade>] green", greenish]
    color=blue: ["[<shade>] blue", bluish]
    color=purple: ["[<shade>] purple"]
    color=pink: ["[<shade>] pink", pinkish]
    color=black: [black]
    color=brown: [brown]
    color=turquoise: [turquoise]
    color=violet: [violet]
    color=indigo: [indigo]
    color=cyan: [cyan|aqua]
    color=magenta: [magenta|fuchsia]
    color=teal: [teal]
    color=gold: [gold|golden]
    color=lime: ["lime [green]"]
    color=lavender: [lavender|lilac]
    color=crimson: [crimson|scarlet]
    color=aquamarine: [aquamarine]
    color=peachpuff: [peach]
    color=plum: [plum]
    color=silver: [silver]
    color=beige: [beige]
    color=royalblue: [royal blue]
    color=coral: [coral]
    color=salmon: [salmon]
    color=maroon: [maroon]
    color=navy: ["navy [blue]"]
    color=skyblue: [sky blue]
    color=hotpink: [hot pink]
    color=darkblue: [dark blue]
    color=darkgreen: [dark green]
    color=darkred: [dark red]
    # Without "to", "light" is the noun: "make the light blue".
    color=lightblue: ["to [a] light blue|pale blue"]
    color=lightgreen: ["to [a] light green|pale green"]
    color=lightpink: ["to [a] light pink|pale pink"]

    # Structure
    link: [
      your|its|their|this|these|damn|darn|bloody|stupid|freaking, (that|which) (is|are) (in|inside), inside|within|of|for|with|across|around|throughout|over,
      be|to be|as|so|like|about|even|much|smart|located|nice|lovely|pretty|current|present|existing|available|overall|approximately|roughly|exactly|really|very|quite]
    link article=the: [<the>]
    link article=any: [a|an|some]
    link to: ["to|into|onto|till it is", "so [that] (it is|it's|they are|they're)", "to a (value|level|setting) of"]
    link by: [by]
    link at: [at|in]
    link from: [from|instead of|rather than]
    and: [and|then|and then|and also|as well as|plus]
    also: [also|too|as well]
    except: [
      "except [for]", "but [not]", apart from|other than|aside from|besides|excluding|save for|with the exception of]
    except=keep: [(but|and) (leave|keep|skip)]
    because: [because|cause|coz|since|so that|so (i|we) (can|could|may)|as (i|we) (am|are)|as it is|as it's|in order to]
    aside: [<i_am>|i feel|i like|i love|my eyes|my head|i got|i just got]
    aside statement: [it's|they're]
    aside statement pronoun: [it is|they are]
    wish: [
      "(can|could|would|will|may) <to_you>", "[i|we] [just|really] (want|need|wish|prefer|require|desire) [you|u] [to]",
      "(i|we) (would|will) (like|love|prefer) [you|it] [to]", "(i'd|we'd|would) (like|love|prefer) [you] [to]",
      "[i] wanna", let's|let us|go ahead and|kindly, (would|do) you mind, "why (don't|not) [you|we]",
      "is it possible [for you] to", "[it is|it's] time (to|for)", "(needs|need|has|have|ought) to be", should be|must be,
      "(i am|i'm) in the mood for|i feel like|(can|could|may) i see", needs|help me|how about|what about, are you able to, "(i am|i'm) asking you to", "i (request|ask) [you] [to]",
      "(i|we) could (use|do with)", "(would|could) you be (so kind as|kind enough|able) to", "do me a (favor|favour) [and]", "is there (a|any) way [you can|to]",
      "(i'd|i would|i) (like|want) to see", "(i'd|i would) rather [have]", "(you|we) (can|should|must|may|need to|have to)", "do you think you (can|could)",
      "(i was|i am|i'm) (wondering|hoping) [if] you could", shall we|should]
    ensure: [
      make sure|ensure|be sure|see to it that, "make it so [that]", "i wish|i'd prefer (it if|if)",
      "(it would|it'd) be (nice|great|good|better) if [you [could]]", "(i would|i'd) (appreciate|like|love|prefer) [it] if [you [could|would]]"]
    filler: [
      hey|hi|hello|ok|okay|yes|yeah|yo|dear|assistant|siri|google|cortana|robot|buddy|mate|dude|sir|man|my friend,
      "thanks (a lot|so much)|thank you so much|cheers|excuse me|alright|all right|i think|today|anymore|for now|for once|simply|straight away|quick",
      "[can you] check and",
      now|right now|right away|immediately|at once|quickly|asap|just|again|back|only|already|currently|still,
      "for (the night|the day|the evening|tonight|today)", pls|plz|way|than (this|that|now|usual)|for a change|for (me|us|you)|me|us|there|possibly|maybe|mode|setting|further|a lot|any more|any longer|instead,
      "if (you (can|could|would|will|please|don't mind)|possible)", "(can you|could you|please) do (it|that|this)",
      "(that|which) (are|is) [still|currently] on", "answer [with] yes or no"]
    remark=light: [
      "<it_is> [getting] [<very>] <dark> [<in_here>]", "too (dark|dim|bright) [<in_here>]",
      "[<it_is>] not (bright|dark|light) enough [<in_here>]",
      "(is|are|seems|seem|looks|look) [getting] <very> <dark>", "(is|are) (dark|bright|gloomy)", "(is|are) not bright enough", "[it is|it's] pitch (black|dark)",
      "[<it_is>|there is|there's] (too much|not enough) light [<in_here>]", "my eyes (hurt|are hurting)",
      "(is hurting|are hurting|hurt|hurts) my eyes"]
    remark=sight: [
      "<it_is> [too|so|very] (hard|difficult) to (see|read) [<in_here>]",
      "(i|we) (can't|cannot|can not|can barely|can hardly) (see|read|sleep) [anything|a thing|well|properly] [<in_here>]"]
    remark: [
      "<it_is> [getting] [<very>] (hot|cold|warm|loud|quiet|late|stuffy|night|night time|morning) [<in_here>]",
      "(is|are) <very> (low|high|loud|strong|weak)", going to (bed|sleep), "(i|we) (want|need) to watch (a movie|a film|tv)",
      "<i_am> (done|finished|cold|hot|freezing|reading a book|(going to|in|heading to) bed|leaving the (room|house)|(going|about|ready|trying) to <pastime>|watching (tv|a movie)|off to bed|leaving|home|back|reading|tired|sleepy|awake|going out)",
      "(i|we) (want|need|have) to <pastime>", "[it is|it's] (time (for bed|to <pastime>)|(bed|sleep|sleeping|nap|movie|party|dinner) time)", i just got home,
      "(i|we) (want|need) [some] darkness", "<it_is> (not|no longer) needed", "the sun is (up|out|down|setting)|it is (day time|sunny)",
      "[there is|there's] (no one|nobody) [is] (here|there|home)", good (night|morning|evening), i have a headache, "for [<the>|a|an|some] <occasion> [time]", "[for me] to <pastime>"]

    # Sorts of sentence
    question power=on all: ["is [there] anything [still|left] on"]
    question kind=media_player status: ["(what is|what's) playing"]
    statement: [is|are|was|were|been|that's|has|i've|i have|we've|i just]
    question: [
      what|what's|what is|what are|how|how is|how's|whether, (did|have|has|do) (i|we|you), did|does,
      "(tell me|check|let me know|see|know) [if|whether]", isn't|aren't|is there|are there]
    question all: [which|how many|any|what all]
    status: [status|state|going on|happening|doing]
    inquiry and: [or]
    inquiry: [why|who|where|how (do|can|would|should) (i|you|we)|how to|should (i|we)|what if|what happens|when (did|was|were|is|does|do)]
    participle statement verb: ["(i've|i have|is|has been) set"]
    claim: [done|all set|all done|consider it done|taken care of]
    negation: [don't|do not|never|not|won't|shouldn't|can't|cannot|mustn't|no need to|doesn't|didn't|avoid|without|refrain from,
      (stop|quit) (<doing>|dimming|brightening)]
    contrast: [not]
    negation unwanted: ["[i|we] (don't|do not|no longer) (want|need)", no need for]
    later: [
      if|when|whenever|once|unless|until|till|while|after|before|during|as soon as|in case|later|soon|schedule|automatically,
      tomorrow|tonight|noon|midnight|sunset|sunrise|dusk|dawn|o'clock|am|pm|daily|overnight|daytime,
      "(mon|tues|wednes|thurs|fri|satur|sun|week)day[s]", "weekend[s]", at (night|bed time),
      (this|every|each|in the|all) (morning|afternoon|evening|night|day|hour), next (week|time),
      "(in|for) (a|an|a few|a couple of|half an) (second|minute|moment|hour|while)[s]", in a bit,
      "for (a bit|a little [bit|while]|a sec)"]
    seconds=1: ["second[s]|sec[s]"]
    seconds=60: ["minute[s]|mins"]
    seconds=900: [quarter of an hour]
    seconds=3600: ["hour[s]|hr[s]"]
    correction: [no|wait|sorry|oops|actually|i mean|i meant|or rather|make that|scratch that|correction, not that one|wrong one|i didn't mean that]
    correction verb: [by <doing>]
    retraction cancel: ["[<i_am>] [just|only] (kidding|joking)"]
    retraction: [never mind|never mind that|forget it|forget that|scratch that|cancel that|don't bother|i changed my mind]
    # Known words that together mean something that we cannot tell.
    unknown: ["(in|over|out|up|down) there", out (back|front), (that|those|their) <room>, "half [of] <the> <light>",
      "add [some] [light] bulb[s]", "(sunset|sunrise) (color[s]|colour[s]|glow|mood|vibe[s])"]
    mention=timer: ["<timer>[s]"]
    mention=add_to_list: ["list[s]"]

  # Regular expressions for what an owner's own phrase must not be, besides what the words show.
  unfit_phrases:
    negations:
      - (ai|are|could|do|had|has|have|is|need|sha|was|were|would)nt
      - nay|negative|neither|no|nobody|none|nor|not|nothing|n?uh uh
    questions:
      - ^(can|could|may|shall|will|would) (i|we|you)
      - ^(how|what) about

  # Only a change that has one of these shapes can be quick. Regular expressions, without regard to spaces.
  plain_orders:
    shapes:
      - <hey> (please|kindly)? (<orders>|<bare> (and <bare>){0,3}) <thanks>?
      - <hey> (please)? (can|could|would|will) you (please|kindly)? <orders> <thanks>? \??
      - <hey> (please <orders>|<orders> please) \?
    parts:
      hey: (hey|ok|okay)? {wake_word}|hey|
      thanks: (for me)? (please|thanks|thank you( very much)?)|for me
      the: (the|my|our|this)?
      all: ((all|both) (of)?|every)?
      there: (in|on) <the> {place}|{place}
      named: ({place})? ({thing}|{light}|{cover}){1,2} <there>?|{place}
      lights: ({place})? {light} <there>?
      things: (<all> <the> <named> (and|except (for)?|but not|apart from))* <all> <the> <named>
      covers: (<all> <the> ({place})? {cover} <there>? and)* <all> <the> ({place})? {cover} <there>?
      aspect: brightness|volume|sound|speed|position|colou?r( temperature)?|temperature
      setting: <things> <aspect>?|<the> <aspect> ((of|on|in|for) <things>)?
      slightly: a (little|bit|little bit|touch|notch)|slightly
      value: ({value}){1,2} (<aspect>|open)?
      amount: <slightly>|all the way|(to|by)? <value>
      more: <slightly>? (brighter|dimmer|darker|louder|quieter|faster|slower|warmer|cooler)
      track: (next|previous) ({thing})?
      order: >-
        (turn|switch|shut|power|flip|flick) (back)? (on|off) <things> ((to|at) <value>)?
        |(turn|switch|shut|power|flip|flick|put) <things> (back)? (on|off) <there>?
        |(turn|put) (<all> <the> <lights> out|(on|out) <all> <the> <lights>)
        |(activate|deactivate|enable|disable|kill|start|stop|light up) <things>
        |(pause|stop playing|resume|unpause|play|mute|unmute|skip) <setting>?
        |(play|skip to|go to|go back to) <the> <track>
        |(dim|brighten|darken|raise|lower|increase|decrease|reduce|turn up|turn down) <setting> <amount>?
        |(turn|dim) <setting> (up|down) (on <things>)? <amount>?
        |(set|change|adjust|turn|switch|put|make) <setting> ((to|at)? (speed)? <value>|to (high|low)|<more>)
        |(open|close|shut) <covers> <amount>?
      orders: (<order> (and|then|and then)){0,3} <order>
      # With an article, these are more often the end of a remark: "with the heater on".
      bare: >-
        <all> <named> (on|off) <there>?|<all> <lights> out
        |(<named> <aspect>?|<aspect>) ((up|down) <amount>?|to <value>|<more>)
        |<more>|<track>

  whole_sentences:
    before: (can you|could you|would you|will you|hey|ok|okay|i want to|i'd like to|do you know)
    after: (for me|now|right now)
    not_an_order:
      - (would|could|have|has|had|was|were|need|ai)nt|nobody|no one|nothing|neither|nor|(need|want) no
      - ^(can|could|would|will|may|might|shall|should|has|had) (?!you|u |we |some|i (get|have) )\w+
      - ^any(thing)?|right$|wonder(ing)?|show|read|said|says|told|asked
      - (leave|keep|let) (the|my|our|that|it)|alone|(stop|quit) \w+ing|(off|from) (the|my|our)( \w+)? list
      - (i|we|you|he|she|they) (already|just|put|set|forgot|thought|meant|\w{3,}ed)
      - suppose|assuming|provided|as long as|maybe|perhaps|hold on|hang on|on second thoughts?
    ruled_out_by:
      add_to_list:
        - (tick|cross|check|strike|scratch)( \w+){0,3} (off|out)|as (done|complete|completed|bought)
        - ^(please )?(tick|mark|clear|empty|remove|delete|erase|skip|forget|find|search|look|got|bought)
      cancel: &keep_timer
        - stays?|keep|hands off|thanks? (you )?for
        - another|(?<!any )(?<!no )(more|longer)|extra|extend|shorten|restart|repeat|snooze|pause|resume
      cancel_all: *keep_timer
    not_free_text:
      - ^nothing|^no$|(?<!do )not|instead of|rather than
      - (if|unless|in case) (i|we|were|you|its|it|they|there|theres|needed)
    templates:
      get_time: ["[<what_is>] [the] [current] time", "[tell me] what time (is it|it is)", "(do you have|have you got) the time"]
      get_date: [
        "[<what_is>] [the] [today's|current] date [today]", "[tell me] what (day|date) (is it|it is|is today) [today]",
        "what day of the (week|month) is (it|today) [today]"]
      get_weather temperature: [
        "[<what_is>] [the] [current] (temperature (outside|outdoors)|(outside|outdoor) (temperature|temp))",
        "how (hot|cold|warm) is it (outside|outdoors)"]
      get_weather: [
        "[<what_is>|how is|how's] [the] [current] weather [like] [today|outside]", "(what is|what's) it like outside",
        "is it (raining|snowing|sunny|cloudy) [outside]",
        "(<what_is>|how is|how's) [the] weather [like] (for|in|at) [the] {weather}"]
      answer help: [help, what can (you do|i say|i ask), how do you work]
      answer greeting: [hello|hi|hi there]
      timer start: [
        "[<set>] [<a>] [new] <timer>", "[<set>] [<a>] [new] <timer> [for|of|to] {seconds}",
        "[<set>] [<a>] <timer> [for] {seconds} (named|called|for) [the] {label}",
        "[<set>] [<a>] <timer> (named|called|for) [the] {label} for {seconds}",
        "[<set>] [<a>] {seconds} <timer>", "[<set>] [<a>] {seconds} <timer> (named|called|for) [the] {label}",
        "<set> [<a>] {label} <timer> for {seconds}", "<set> [<a>] {label} <timer>", "count down [from] {seconds}"]
      timer cancel_all: ["<drop> (all|every|both) [of] [<the>] timer[s]"]
      timer cancel: [
        "<drop> [<the>] <timer>", "<drop> [<the>] {start_seconds} <timer>", "<drop> [<the>] <timer> for {start_seconds}",
        "<drop> [<the>] {label} <timer>", "<drop> [<the>] <timer> (named|called|for) [the] {label}"]
      timer pause: [
        "pause [<the>] <timer> [for {start_seconds}]", "pause [<the>] {start_seconds} <timer>",
        "pause [<the>] {label} <timer>", "pause [<the>] <timer> (named|called|for) [the] {label}"]
      timer resume: [
        "(resume|continue|unpause) [<the>] <timer> [for {start_seconds}]",
        "(resume|continue|unpause) [<the>] {start_seconds} <timer>", "(resume|continue|unpause) [<the>] {label} <timer>",
        "(resume|continue|unpause) [<the>] <timer> (named|called|for) [the] {label}"]
      timer add: [
        "add [another] {seconds} to [<the>] [{start_seconds}] <timer>", "add [another] {seconds} to [<the>] {label} <timer>",
        "(increase|extend) [<the>] [{start_seconds}] <timer> by {seconds}", "(increase|extend) [<the>] {label} <timer> by {seconds}",
        "add {seconds} to [<the>] <timer> for {start_seconds}", "add {seconds} to [<the>] <timer> (named|called|for) [the] {label}",
        "(increase|extend) [<the>] <timer> for {start_seconds} by {seconds}", "(increase|extend) [<the>] <timer> (named|called|for) [the] {label} by {seconds}"]
      timer remove: [
        "(remove|take|subtract) {seconds} (from|off) [<the>] [{start_seconds}] <timer>",
        "(remove|take|subtract) {seconds} (from|off) [<the>] {label} <timer>",
        "(decrease|shorten|reduce) [<the>] [{start_seconds}] <timer> by {seconds}",
        "(decrease|shorten|reduce) [<the>] {label} <timer> by {seconds}",
        "(remove|take|subtract) {seconds} (from|off) [<the>] <timer> for {start_seconds}",
        "(remove|take|subtract) {seconds} (from|off) [<the>] <timer> (named|called|for) [the] {label}",
        "(decrease|shorten|reduce) [<the>] <timer> for {start_seconds} by {seconds}",
        "(decrease|shorten|reduce) [<the>] <timer> (named|called|for) [the] {label} by {seconds}"]
      timer status: [
        "(how much time|how long|how much longer) [is] [left|remaining] (on|for) [<the>] [{start_seconds}] timer[s]",
        "(how much time|how long|how much longer) [is] [left|remaining] (on|for) [<the>] {label} <timer>",
        "[<what_is> the] status of [<the>] {start_seconds} <timer>", "[<what_is> the] status of [<the>] {label} <timer>",
        "(how much time|how long) [is] (left|remaining)", "check [on] [<the>] timer[s]", "{start_seconds} <timer> status", "{label} <timer> status"]
      add_to_list: [
        "<add> {item} (to|on|onto|in) [<the>] {list}", "<add> {item} (to|on|onto|in) [<the>] {list} list",
        "<add> {item} (to|on|onto|in) [<the>] list"]
