"""Insults drawn from the contest itself, by the subjects of `facts.tonights_facts`."""

from rules.slam.poetry.couplets import by_subject

HECKLES = by_subject("""
[hung_over]
You arrived here still drunk from the last time you came,
  And you bowed to the pump and you asked it its name.
You were pickled already on reaching the door;
  It's like racing a runner who starts on the floor.
You have brought last week's hangover with you, I see;
  Does it need its own chair? Does it get in for free?

[tipsy]
The mead's got to you, {foe}. Your nose is aglow;
  They could stand you on rocks to tell ships where to go.
You are starting to list, like a barge full of coal,
  And your elbow, I notice, is in someone's bowl.
The mead has now found you. Your eyes have begun
  To go separate ways, and they're both having fun.
You are swaying already. I've scarcely begun!
  I have seen stiffer butter left out in the sun.
Your ears have gone pink and your grin has come loose,
  And you're walking about like a newly-wed goose.
You have started to blink with one eye at a time,
  And you're nodding along, but you're not on the rhyme.
It is going to your head, as I thought that it might:
  There was nothing to stop it, and plenty of light.
You have put down your cup on a shelf that's not there,
  And said, “Pardon me, madam,” just now, to a chair.
I can see the mead rising. It's up to the brim,
  And your one little thought must be learning to swim.

[sodden]
You're so drunk that the flies that have bitten your skin
  Are now singing rude songs and can't find their way in.
Look at {foe}, held up by a nail and a prayer,
  And now losing a lengthy debate with a chair.
Keep the candles from {foe}, whatever you do:
  We have had the one comet. We'd rather not two.
You are nine parts of mead and the tenth part is hat,
  And the hat is the part I'm directing this at.
Are you in there, {foe}? Knock once if you hear.
  I am over this way. You're addressing the beer.
If they wrung you out now, they could open an inn,
  And the mice would get drunk on the bucket you're in.
You've the look of a candle left out in July,
  And I think that's your ear that's asleep in the pie.
One more sip and they'll sell you by pint and by quart,
  With a tap in your ribs, as a low sort of port.

[has_spoken]
I have heard your last verse, and I've heard a mule bray,
  And I've asked if the mule is engaged for the day.
Was that poetry, {foe}? I thought, from the sound,
  That a bagpipe was sat on, and afterwards drowned.
Your verses have feet, as the scholars would say,
  And it's time that they used them, and hobbled away.
I enjoyed your last poem, the end most of all;
  So did those who were beating their heads on the wall.
That deed that you bragged of? My aunt did that twice,
  With a cold, before breakfast, while pickling mice.
When you spoke, the mead curdled, the fire went out,
  And a rat left a note and went off up the spout.
You call that a boast? I have done more than that
  In my sleep, with one hand, underneath a large cat.
Your rhymes come along like a cow down a stair:
  We all hear them coming, and mutter a prayer.
I have timed your last verse, and I make it a week,
  And I've known a dry hinge with more heart in its squeak.
Was that meant as an insult? I thought it was sweet.
  I've been savaged much worse by a sheep in the street.
The torturers' guild had a man at the back
  Taking notes as you spoke. They are selling the rack.
I would answer your verse, but I can't, for the life
  Of me, find any point. It's a spoon, not a knife.
A minstrel lies buried just under this floor,
  And he's asked to be moved to the graveyard next door.
You have murdered the metre and hidden the rhyme,
  And the watch are outside, taking names for the crime.

[feud]
There is blood between your side and mine, and it's bad,
  But your verse is the worst of the wrongs we have had.
We're at feud, you and I, to the last living breath,
  And I see that your plan is to bore us to death.

[partner_standing]
You have brought a companion, to share in the blame;
  It's like two rotten eggs with a joint family name.
I have looked at your partner, and looked back at you,
  And I can't find a half of a wit in the two.

[partner_stumbled]
Your partner fell over a word, and lay dead,
  And that was the one of you two with the head.
Your friend's tongue got knotted and had to retire,
  And now you are the hope. Oh, the outlook is dire.

[partner_short]
Your partner set out to count lines up to eight,
  And we've sent out a search, but it's getting quite late.
Your friend stopped halfway, and the crowd gave a cheer;
  You could be twice as loved if you stopped about here.

[partner_passed_out]
Your partner is snoring down there by the grate,
  And it's much the best verse from your party to date.
Mind your feet, {foe}: you're stood on your friend,
  Who has come in quite useful, I see, in the end.

[partner_caught]
Your partner told lies and was flung in the street;
  With a partner like you, I'd have planned that retreat.
""")
