"""Insults that are matters of opinion, and so will do for anyone."""

from rules.slam.poetry.couplets import couplets

INSULTS = couplets("""
You've the charm of a boil and the grace of a cart,
  And a small pickled onion in place of a heart.
If your wits were all gunpowder, packed in a vat,
  There would not be enough there to lift off your hat.
The comet, they say, was a judgement on sin,
  But I think it had heard you were due to move in.
You smell like a troll that has died in a drain,
  And been fetched out, and looked at, and put back again.
The Skaven once caught you and took you below,
  Then they held a quick meeting and begged you to go.
I have known sharper spoons. I have known brighter mud.
  I have had better talks with the end of a spud.
When you enter a room, there's a lift in the air,
  As the people stand up to be going elsewhere.
A vampire once bit you, one night in the park,
  And it now lives on salad and cries in the dark.
Your family tree is a stump in a bog,
  And the pride of the line is a visiting frog.
You're as useful in war as a gingerbread lance,
  And you fight as a wardrobe might venture to dance.
The zombies all pass you when hunting for brains,
  And one left you a copper, and said, “For your pains.”
Your motto is “Wait!” and your crest is a snail,
  On a field of excuses, supported by ale.
You once had a bath, and the story is told
  That the water climbed out and lay down in the cold.
I would call you a fool, but the fools have a guild,
  And they've written to say the position is filled.
There's a village somewhere that is short of its dunce,
  And it hasn't come looking. Not ever. Not once.
You've a face like a pudding that's heard some bad news,
  And a voice like a ferret that's living in shoes.
The Dark Gods once met to corrupt you, they say,
  But they looked at the goods and they called it a day.
A mind reader read you, and gave back your fee:
  It was mostly blank pages, and one about tea.
You are proof that the gods like a joke now and then,
  And are kind enough never to tell it again.
Your shadow hangs back when you're walking through town,
  And pretends it's with somebody else, and looks down.
If you fell in the Stir, it would be a disgrace,
  For the fish have to live in that horrible place.
The plague came to call, and it stood at your door,
  And it said, “Oh, I'm sorry, I've been here before.”
You're the crust on the pot, you're the hair in the pie,
  You're the sock in the boot that will never get dry.
I have seen a dead haddock, laid out on a slab,
  With more fire in its eye and more gift of the gab.
Your portrait was painted. The painter's now well,
  And he's let out on feast days, and weaves in his cell.
The Sisters of Sigmar, who pray for us all,
  Keep a list of exceptions: your name, on a wall.
You have all of the dash of a damp woollen vest,
  And I'm quoting your mother, who knows you the best.
An ogre once ate you as far as the knee,
  And then called for the cook, and got dinner for free.
Your war cry's a sort of embarrassed half-cough,
  And your plan of attack is to hope they'll push off.
When they handed out brains, you were holding the door,
  And you've not let it go. No one's told you what for.
You could lose at a game that had only one side,
  And come third, and go home with a feeling of pride.
The flagellants, seeking new torments to do,
  Have put down their whips and are dining with you.
Your fleas have got fleas, and those fleas have agreed
  That they've come down in life and are living in need.
If dullness were wyrdstone, then, {foe}, my friend,
  We could mine you for decades and not reach the end.
You're a candle unlit, you're a bell with no clapper,
  You're a toffee that's nothing but layers of wrapper.
A witch came to turn you, last spring, to a toad,
  Said, “I see I'm too late,” and went off down the road.
You are not the worst poet that ever drew breath,
  But you will be, the day of the other one's death.
You have hidden your talents, and hidden them well;
  We have had up the floorboards, and still cannot tell.
When you die, they will put up a stone on the spot,
  Saying, “Somebody. Probably. Sorry. Forgot.”
I would challenge you, {foe}, to pistols at dawn,
  But I'd get a more dangerous fight from the lawn.
You were raised by wild wolves, or that's what they intended,
  But wolves have their standards. The offer was ended.
I have seen better heads on a pint of flat beer,
  And they lasted for longer, and brought more good cheer.
You're the reason the gargoyles all look as they do:
  They were cherubs, until they looked down and saw you.
A palmist once studied your hand for a while,
  And then gave you your money, and ran for a mile.
It is lucky that all things go over your head:
  If the arrows did not, you would long have been dead.
“We could always eat {foe},” say the ghouls, when it's lean,
  And then somebody faints and the others turn green.
You bring joy to a room, and I mean what I say:
  You can hear it break out when you're going away.
If you had an idea, it would die of the cold,
  All alone in the dark, about one minute old.
The leeches they put on you, back in the spring,
  Have all left the profession. They won't touch a thing.
You're a wet Monday morning that's learned how to walk,
  And some meddling fool went and taught it to talk.
""")
