# Templates use hassil's syntax. docs/languages.md explains each part.
rules:
  the: (the|my|our)
  light: (light|lights|lighting)
  dark: (dark|dim|gloomy|bright|harsh|glaring)
  doing: (turning|switching|putting|changing|making|shutting)
  very: (too|so|very|really|quite|pretty|a bit|a little|kind of|way too|far too|much too|a bit too|a little too)
  it_is: (it is|it's|this is|that is|that's|they are|they're)
  in_here: ([in|down|up|out] here|outside|now|for me)
  room: (room|area|space)
  house: (home|house|apartment|flat|household|building)
  shade: (bright|deep|soft|warm|cool|vivid|rich|gentle|calm|romantic|relaxing|soothing)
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
  values: {
    zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8,
    nine: 9, ten: 10, eleven: 11, twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15,
    sixteen: 16, seventeen: 17, eighteen: 18, nineteen: 19, twenty: 20, thirty: 30,
    forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90}
  multipliers: {hundred: 100, thousand: 1000}
  point: [point]

# What these mean at the start of a clause, in place of their meaning below.
openings:
  verb: [switch|power]
  verb power=on aspect=brightness: ["light [it|them] up"]
  verb power=on aspect=brightness scope=here: [light here up|light up here]
  verb power=on kind=light: ["light (the|my|our)"]
  question: [is|are|was|were]
  power=off kind=light: ["no [more] <light>"]

words:
  # Things
  kind=light: [<light>, any light|<light> system|illumination|lightings|lightning, "(mood|hue|smart|led|electric|ambient) <light>", lite|lites, "[ceiling] light switch[es]", "light (fixture|fitting)[s]"]
  kind=light called=lamp loose: [lamp]
  kind=light called=lamp loose plural: [lamps]
  kind=light called=bulb loose: ["[light] bulb"]
  kind=light called=bulb loose plural: ["[light] bulbs"]
  kind=light wanted: [some light, "(i need|i want|give me|let there be|we need) [a|some] (light|lights)"]
  kind=switch: ["switch[es]"]
  kind=switch called=plug,socket,outlet loose: ["[smart] (plug|socket|outlet|plug socket)[s]"]
  kind=fan: ["fan[s]"]
  kind=cover called=curtain,drape loose plural: ["(curtain|drape)[s]"]
  kind=cover called=blind,shade loose plural: ["[window] (blind|blinds|shades)"]
  kind=cover called=shutter loose plural: ["shutter[s]"]
  kind=climate: [air conditioner|air conditioning|air con|ac|hvac|climate|heat pump]
  kind=climate aspect=temperature: ["thermostat[s]"]
  kind=climate called=heater,radiator: ["(heater|radiator)[s]"]
  kind=media_player: [music|media|media player|playback|song|track|movie]
  kind=media_player called=tv,television: [tv|television|telly]
  kind=media_player called=speaker loose: ["speaker[s]"]
  kind=vacuum: ["[robot] (vacuum|hoover) [cleaner]", roomba]
  kind=scene: [scene]
  kind=script: [script]
  kind=lock: [locks|the lock|door lock|deadbolt]
  kind=door: ["[garage|front|back] door[s]", "gate[s]"]
  kind=door verb opening=open: ["open <the> garage"]
  kind=door verb opening=closed: ["(close|shut) <the> garage"]
  kind=other verb locking=locked: ["(arm|disarm) [<the>] alarm"]
  kind=window: ["window[s]"]
  kind=other: ["[water|gas|main] valve[s]", (alarm|security) (system|panel), (burglar|house|security) alarm]
  scope=here: ["[down|up|out] here", "[this|my|our|the current|the whole|the entire] <room>", "(this|my|the) room's", this place]
  scope=home: [
    "[whole|entire] <house>", house's|home's, everywhere|all over, "(every|each|every single|each and every) (room|area|floor)[s]",
    "all [of] [<the>] (room|area|floor)s"]
  all: [all|every|each|every single|each and every|everything|both|anything]
  all kind=light: [any lights]
  pronoun: [it|them|that|those]

  # Switching
  verb: [
    turn|set|make|change|put|adjust|alter|modify|bring|get|give|flip|flick|toggle|transition|convert|shift|swap,
    use|have|let|move|take|go|control|do|provide|apply|select|choose|paint|tone|dial|crank|bump|send|become|try,
    add|appear|look|replace|glow|shine|update|reset|configure|transform|render|push|roll|slide|kick|hit|arrange|program|fix]
  verb participle: [turned|switched|changed|made|adjusted|left|powered|<doing>|adjusting]
  participle: [started|added|cancelled|canceled]
  power=on preposition: ["on"]
  power=off: ["off"]
  power=off needs_noun: [out]
  verb power=off needs_noun: [remove|eliminate|get rid of|terminate|blow out|black out]
  verb power=on: [activate|enable|power up|fire up|turn on|switch on|energize]
  verb power=on aspect=brightness: [illuminate]
  participle power=on: [activated|enabled|lit|lit up|running]
  verb power=off: [
    deactivate|disable|kill|cut|extinguish|douse|disconnect|shut off|shut down|power down,
    turn off|switch off|turn of|switch of|shut of]
  participle power=off: [deactivated|disabled]
  verb opening=open: [open|open up]
  verb opening=closed: [close|shut]
  participle opening=open: [opened|opening]
  participle opening=closed: [closed|closing]
  verb locking=locked: [lock|lock up|arm]
  verb locking=unlocked: [unlock|disarm]
  participle locking=locked: [locked|armed]
  participle locking=unlocked: [unlocked|disarmed]
  verb command=start: ["(start|run|begin) [cleaning]"]
  verb command=stop: ["(stop|cease|halt|end) [operating|using|cleaning]"]
  verb command=play: [play|resume|unpause|continue]
  verb command=pause: [pause]
  command=next: ["[skip to [the]] next", skip]
  command=previous: [previous]
  verb command=mute: [mute|silence]
  verb command=unmute: [unmute]
  verb command=dock: ["[return to [the|its]] dock", "[return] to [the|its] (base|charger)"]
  undo: [undo|revert, (put|change|set|switch) (it|that|them) back, "undo <the> last (change|command)"]

  # Setting
  aspect=brightness: [
    "brightness [level[s]|setting]", luminosity|luminance|lumens, dimness]
  aspect=strength: ["intensity|strength|[the] power|output|level[s]|amount|capacity"]
  aspect=color: ["(color|colour|hue|tint)[s]", colored|coloured, shade of|in shade, (color|colour) (scheme|tone), in (color|colour)]
  aspect=color_temperature: [(color|colour|white) (temperature|temp), warmth]
  aspect=temperature: [temperature|temp]
  aspect=humidity: [humidity|humid]
  aspect=volume: [volume|sound|audio, volume level]
  aspect=speed: [speed]
  aspect=position: [position]
  direction=up: [up|upward|upwards|higher|stronger|greater|intense|powerful]
  direction=down: [down|weaker|softer|soft|lesser|gentler|milder|mellow]
  direction=up speed=100: [high]
  direction=down speed=33: [low]
  verb direction=up aspect=brightness: ["add [some] (brightness|light)"]
  verb direction=down aspect=brightness: ["(cut|kill) [<the>] brightness"]
  verb direction=up: [increase|raise|rise|boost|lift|enhance|intensify|amplify|elevate|heighten|strengthen|improve|pump up|amp up|ramp up]
  verb direction=down: [decrease|lower|reduce|lessen|drop|soften|diminish|weaken|cut down|cut back|cut down on]
  participle direction=up: [increased|raised|increasing|raising]
  participle direction=down: [decreased|lowered|reduced|decreasing|lowering|reducing]
  aspect=brightness direction=up: [bright|brighter|brightly|lighter]
  aspect=brightness direction=down: [dimmer|darker|dark|duller|dull|dimly, "not (so|as|that) bright"]
  verb aspect=brightness direction=up: [brighten|lighten|undim]
  verb aspect=brightness direction=down: [dim|darken|fade]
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
  slight: ["[a] (little|bit|little bit|tad|touch|notch|tiny bit|smidge)", "a (couple of|few) (notches|levels|steps)", "(a|one) (step|level|shade|notch)", slightly|somewhat]
  extreme: ["all the way|completely|fully|totally|as much as possible|as possible"]
  level=100: [max|maximum|highest|full|full blast]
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
  unit=degrees: ["degree[s]|celsius|fahrenheit|centigrade"]
  kelvin=1900: [candle light]
  kelvin=2700: [warm white|soft white]
  kelvin=4000: [cool white|cold white|neutral white]
  kelvin=6500: [daylight|daylight white]
  mode=heat: [heat|heating]
  mode=cool: [cool|cooling]
  mode=auto: [auto|automatic]
  mode=dry: [dry|dehumidify]
  mode=fan_only: [fan only|fan mode]
  color=white: ["[bright|pure|plain] white"]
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
  color=crimson: [crimson]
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
    your|its|their|this|these|damn|bloody|stupid, inside|within|of|for|with|across|around|throughout|over,
    be|to be|as|so|like|about|even|much|smart|located|nice|lovely|pretty|current|present|available|overall]
  link article=the: [<the>]
  link article=any: [a|an|some]
  link to: [to|into|onto|till it is]
  link by: [by]
  link at: [at|in]
  link from: [from|instead of|rather than]
  and: [and|then|and then|and also|as well as|plus]
  except: [
    "except [for]", "but [not]", apart from|other than|aside from|besides|excluding|save for|with the exception of]
  except=keep: [(but|and) (leave|keep|skip)]
  because: [because|cause|since|so that|so (i|we) can|as (i|we) (am|are)]
  wish: [
    "(can|could|would|will|may) <to_you>", "[i|we] (want|need|wish|prefer|require) [you|u] [to]",
    "(i|we) (would|will) (like|love|prefer) [you|it] [to]", "(i'd|we'd|would) (like|love|prefer) [you] [to]",
    "[i] wanna", let's|let us|go ahead and|kindly, (would|do) you mind, "why (don't|not) [you|we]",
    "is it possible [for you] to", "[it is|it's] time (to|for)", "(needs|need|has|have|ought) to be", should be|must be,
    "(i am|i'm) in the mood for|i feel like|(can|could|may) i see", needs|help me|how about|what about, are you able to, "(i am|i'm) asking you to", "make it so [that]", "i (request|ask) you to"]
  ensure: [make sure|ensure|be sure|see to it that]
  filler: [
    hey|hi|hello|ok|okay|yes|yeah|yo|dear|assistant|olly|ollie|siri|google|cortana|echo|robot|pda,
    now|right now|right away|immediately|at once|quickly|asap|just|also|too|again|back|only|already|currently|still,
    "for the (night|day|evening)", pls|plz|way|than (this|that|now|usual)|for a change|for (me|us|you)|me|us|there|possibly|maybe|mode|setting|further|a lot|any more|instead,
    "if (you (can|could|would|will|please|don't mind)|possible)", "(can you|could you|please) do (it|that|this)",
    "(that|which) (are|is) [still|currently] on", "answer [with] yes or no"]
  remark=light: [
    "<it_is> [getting] [<very>] <dark> [<in_here>]", "too (dark|dim|bright) [<in_here>]",
    "[<it_is>] not (bright|dark|light) enough [<in_here>]",
    "(is|are|seems|seem|looks|look) [getting] <very> <dark>", "(is|are) not bright enough",
    "[<it_is>|there is|there's] (too much|not enough) light [<in_here>]", "my eyes (hurt|are hurting)",
    "(is hurting|are hurting|hurt|hurts) my eyes"]
  remark=sight: [
    "<it_is> [too|so|very] (hard|difficult) to (see|read) [<in_here>]",
    "(i|we) (can't|cannot|can not|can barely|can hardly) (see|read|sleep) [anything|a thing|well|properly] [<in_here>]"]
  remark: [
    "<it_is> [getting] [<very>] (hot|cold|warm|loud|quiet|late|stuffy|night|night time|morning) [<in_here>]",
    "(is|are) <very> (low|high|loud|strong|weak)", going to (bed|sleep), "(i|we) (want|need) to watch (a movie|a film|tv)",
    "(i am|i'm|we are|we're) (done|finished|cold|hot|freezing|reading a book|going to (bed|sleep)|(about|ready|trying) to (sleep|read)|watching (tv|a movie)|off to bed|leaving|home|back|reading|tired|sleepy|awake|going out)",
    "(i|we) (want|need) to (sleep|read|see|relax)", "[it is|it's] (time (for bed|to sleep)|bed time)",
    good (night|morning|evening), i have a headache]

  # Sorts of sentence
  statement: [is|are|was|were|been|it's|they're|that's|has|i've|i have|we've|i just]
  question: [
    what|what's|what is|what are|how|how is|how's|whether, (did|have|has|do) (i|we|you), did|does,
    "(tell me|check|let me know|see|know) [if|whether]", isn't|aren't|is there|are there]
  question all: [which|how many|any|what all]
  status: [status|state|going on|happening]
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
    "(in|for) (a|an|a few|a couple of|half an) (second|minute|moment|hour|while)[s]", in a bit]
  seconds=1: ["second[s]|sec[s]"]
  seconds=60: ["minute[s]|mins"]
  seconds=900: [quarter of an hour]
  seconds=3600: ["hour[s]|hr[s]"]
  correction: [no|wait|sorry|oops|actually|i mean|i meant|or rather|make that|scratch that|correction]
  # Known words that together mean something that we cannot tell.
  unknown: ["(in|over|out|up|down) there", out (back|front), (that|those|their) <room>, "half [of] <the> <light>",
    i am]
  mention=timer: ["<timer>[s]"]
  mention=add_to_list: ["list[s]"]

errands:
  before: (can you|could you|would you|will you|hey|ok|okay|i want to|i'd like to|do you know)
  after: (for me|now|right now)
  sentences:
    get_time: ["[<what_is>] [the] [current] time", "[tell me] what time (is it|it is)", "(do you have|have you got) the time"]
    get_date: [
      "[<what_is>] [the] [today's|current] date [today]", "[tell me] what (day|date) (is it|it is|is today) [today]",
      "what day of the (week|month) is (it|today) [today]"]
    get_weather: [
      "[<what_is>|how is|how's] [the] [current] weather [like] [today|outside]", "(what is|what's) it like outside",
      "(<what_is>|how is|how's) [the] weather [like] (for|in|at) [the] {weather}"]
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
      "(increase|extend) [<the>] [{start_seconds}] <timer> by {seconds}", "(increase|extend) [<the>] {label} <timer> by {seconds}"]
    timer remove: [
      "(remove|take|subtract) {seconds} (from|off) [<the>] [{start_seconds}] <timer>",
      "(remove|take|subtract) {seconds} (from|off) [<the>] {label} <timer>",
      "(decrease|shorten|reduce) [<the>] [{start_seconds}] <timer> by {seconds}",
      "(decrease|shorten|reduce) [<the>] {label} <timer> by {seconds}"]
    timer status: [
      "(how much time|how long|how much longer) [is] [left|remaining] (on|for) [<the>] [{start_seconds}] timer[s]",
      "(how much time|how long|how much longer) [is] [left|remaining] (on|for) [<the>] {label} <timer>",
      "how much time is (left|remaining)", "check [on] [<the>] timer[s]", "{start_seconds} <timer> status", "{label} <timer> status"]
    add_to_list: [
      "<add> {item} (to|on|onto|in) [<the>] {list}", "<add> {item} (to|on|onto|in) [<the>] {list} list",
      "<add> {item} (to|on|onto|in) [<the>] list"]
