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
You're as useful in war as a butter-made lance,
  And you fight as a wardrobe might venture to dance.
The zombies all pass you when hunting for brains;
  One gave you a penny, and some of its remains.
Your motto is “Wait!” and your crest is a snail,
  On a field of excuses, supported by ale.
You once had a bath, and the story is told
  That the water climbed out and lay down in the cold.
I would call you a fool, but the fools have a guild,
  And they've written to say the position is filled.
There's a village somewhere that is short of its dunce,
  And it's not asked for you to come back, even once.
You've a face like a pudding that's heard some bad news,
  And a voice like a ferret being sick in some shoes.
The Chaos gods met to corrupt you one day,
  But they couldn't think what they would do, anyway.
A mind reader read you, and gave back your fee:
  It was mostly blank pages, and one about tea.
You are proof that the gods like a joke now and then,
  And have sense enough not to go tell it again.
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
  Have a list of exceptions. It's you. It's quite small.
You have all of the dash of a damp woollen vest,
  And I'm quoting your mother, who knows you the best.
An ogre once ate you, or got to the knee,
  And then sent back the dish and refused the fee.
Your war cry's a sort of apologetic cough,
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
A witch tried to turn you, last spring, to a toad,
  And was done in a second, and charged for the road.
I don't say you're the worst that has ever drawn breath,
  But you'd better take care that the worst don't meet death.
You have hidden your talents, and hidden them well;
  We have had up the floorboards, and still cannot tell.
When you die, they will put up a stone on the spot,
  Saying, “Somebody. Probably. Sorry. Forgot.”
I would challenge you, {foe}, to pistols at dawn,
  But I'd get a more dangerous fight from the lawn.
""")
