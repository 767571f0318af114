name: English
# A brisk synthesiser. A read-back that ends in half this time was not heard.
characters_per_second: 18

# Whole utterances, matched in every language at once.
phrases:
  confirm: [do it, go ahead, confirm]
  cancel: [
    cancel, cancel it, cancel that, stop, stop it, stop that, wait, wait a minute,
    wait a second, wait a moment, "no", nope, nah, never mind, never mind that,
    forget it, forget that, scratch that, hold on, hang on, abort, don't, do not,
    don't do it, do not do it, don't do that, don't bother, not now, not yet,
    leave it, no way, I changed my mind]
  agreement: [
    "yes", yeah, yea, yep, yup, ya, ok, okay, sure, right, alright, all right,
    correct, that's right, that's correct, fine, good, great, sounds good,
    of course, absolutely, definitely, certainly, exactly, indeed, affirmative,
    uh huh, mhm, mm hmm, why not]
  politeness: [please, thanks, thank you, thank you very much]
  # Allowed around a cancel phrase only.
  hesitation: [oh, um, uh, er, hmm, actually, sorry, oops, well]
  # What recognisers write when they hear nothing.
  noise: [you, bye, thanks for watching, thank you for watching]
  wake_words: [
    ok nabu, okay nabu, hey nabu, nabu, hey jarvis, jarvis, hey mycroft, alexa,
    hey rhasspy, hey home assistant, home assistant, computer]

speech: {}
replies: {}
