"""Insults by the kind of misfortune. A kind that is not here is framed as "told"."""

from rules.slam.poetry.couplets import by_subject

MISFORTUNES = by_subject("""
[unhorsing]
When you rode against {other}, you flew like a bird,
  If the bird were a stove, from the noise that we heard.
It took {other} one prod, and you left by the rear,
  And your horse calls it still the best day of its year.
You were knocked from your horse, and I don't like to pry,
  But is that how you always get down? From so high?
I have seen how you joust. It's a style of your own:
  You begin on a horse and you finish alone.
They say that you're grounded. I know it's the truth:
  I have been to the tiltyard and picked up your tooth.
You and your saddle have drifted apart;
  It was sudden, and public, and close to the start.
You met {other} at tilt, and I'm bound to confess
  That I've never seen anyone ride a horse less.
Your dismount is famous: the height, and the twist,
  And the one patch of dung that you might well have missed.
The physicians all say you should get some fresh air,
  But not ten feet up, with your horse over there.

[unhorsing_personal]
The last time we met, you were wrong side about,
  With my lance in your ribs and your legs sticking out.
Does it hurt when you sit? Does it twinge in the wet?
  That was me, in the lists. I'd not have you forget.
You fell off your horse when I gave you a poke,
  And I've dined for a month on that one little joke.

[takedown]
You met {other} in battle, and gave it your all,
  Which was one little squeak and a very long fall.
When {other} came at you, you held your own ground,
  With both arms and your face, until you were found.
You went into battle with banner and drum,
  And came out on a plank, with a suck at your thumb.
They say in a mêlée you're worth any three,
  As a thing to trip over, it's easy to see.
You were put out of action, the chronicles say,
  Though they don't mention action before, on that day.
It took {other} one swing, and you lay in the street,
  Where both of the warbands were wiping their feet.

[takedown_personal]
When I met you in battle, you dropped like a sack,
  And I still have your dignity. Want the thing back?
That lump on your head is my own handiwork,
  And I see it's the part of you least prone to shirk.

[vicious_tackle]
You were tackled by {other}, and folded in three,
  And it's rare that an ear gets to talk to a knee.
When {other} ran through you and out the far side,
  You were three inches tall and eleven feet wide.
At Quidditch they hit you so hard, I have found,
  That you're shown on the map as a part of the ground.
You were tackled so soundly, the story is told,
  That you weren't carried off, you were lifted and rolled.
Your position at Quidditch is known through the town:
  It's a little off centre, and mainly face down.
You met {other} at Quidditch, and briefly, head on,
  And your boots were still standing there after you'd gone.

[vicious_tackle_personal]
You'll remember my shoulder. You met at the game.
  It sends its regards, and it's hoping the same.
When I hit you at Quidditch, you let out a squeak
  That the dogs of the district discussed for a week.

[outdrinking]
You went drinking with {other}, and oh, what a sight:
  You were used as a doorstop the rest of the night.
It took {other} no time to put you to sleep,
  And they swept you, at closing, up into a heap.
You have passed out before, in a contest like this,
  After giving the mop a long, lingering kiss.
They still keep your place, where you passed out to rest:
  It's the dent in the floor that is shaped like your chest.
You can hold your strong drink as a net holds the sea,
  And the floor sends its love, and asks when you'll be free.
You tried keeping up with {other} at mead,
  And were found in the morning, face down in the feed.
The last time you drank, you went home in a cart,
  And were sold, with the turnips, next day at the mart.

[outdrinking_personal]
When I last poured for you, you went down like a tree,
  And you called for your nanny, and thought she was me.
You have slept at my feet once already, my dear,
  So I've brought you a pillow. I'll leave it just here.

[defeat]
Your side lost to {other}. I watched it. I cried.
  I have never laughed so that it hurt me inside.
When you faced {other}, you had a fine plan,
  And it worked, up until the proceedings began.
Remember {other}? The beating you took?
  It's been set to a jig. They are doing a book.
Your team has been beaten, and beaten so well
  That the eggs in the kitchen salute from the shell.
I looked up your results, and I don't wish to scoff,
  But you might have done better by taking days off.
You have tasted defeat, and I'm bound to report
  That you went back for more, and had pudding, and port.
You were thrashed by {other}, and took it so well,
  If you don't count the sobbing, the sulk and the yell.
Your side has a trophy. I've seen it. It's wood,
  And it's shaped like a spoon, and it says “Not much good.”
When you lost to {other}, you blamed it on luck,
  And the sun, and the wind, and a sinister duck.
It's the taking part counts, so the kind people say,
  And they say it to you about ten times a day.

[defeat_personal]
My side has thrashed yours, as you doubtless recall;
  We had thought you were stewards, and asked for them all.
We have beaten your lot, and we felt rather mean,
  Like an army of ogres besieging a bean.

[dead]
They reported you dead, and I dare say it's true,
  But it's so hard to tell with a person like you.
You have died, says the record, and yet you are here:
  There is nothing at all you can finish, I fear.

[multiple_injuries]
You were hurt in so many odd places at once
  That the surgeon took lodgings and stayed there for months.
After {other} had finished, they gathered you in,
  And they've still got some parts of you left in a tin.

[leg_wound]
You were stabbed in the leg, which I'm told was a blow,
  As retreating's the only manoeuvre you know.
Thanks to {other}, your leg is a bit of a state,
  So at last you've a reason for turning up late.

[arm_wound]
You were hit in the arm, and the change is profound:
  When you drop your sword now, there's a reason around.
You tried parrying {other}, and used your own arm;
  There's a thing called a shield that does rather less harm.

[madness]
You were knocked on the head and your wits went astray,
  And your friends didn't notice for many a day.
Since {other} rang out a few chimes on your skull,
  You converse with a spoon, and the spoon finds you dull.

[smashed_leg]
Your leg was so smashed, in that famous affray,
  That your foot and your knee still won't face the same way.
You kicked out at {other}, or that was the plan,
  And your shin made a noise like the lid of a pan.

[chest_wound]
You were holed in the chest, and on cold, windy days
  We all gather around for the tune that it plays.
When {other} had opened your chest for a peek,
  There was nothing inside but a moth and a squeak.

[blinded]
You have lost half your sight, but there's comfort in store:
  You see less of your mirror than ever before.
You said, “I'll keep an eye out for {other},” no doubt,
  And you're true to your word, for you've kept the eye out.

[old_battle_wound]
Your old battle wound is a curious case:
  It plays up at the mention of work round the place.
You have shown us the wound that you got in the war;
  We were eating. We begged you. You showed us some more.

[nervous_condition]
Your nerves are in shreds since that last little scrap:
  You surrendered on Monday to one dripping tap.
Just whisper “{other}”, and, quick as a match,
  There's a hole of your shape going up through the thatch.

[hand_injury]
You have injured your hand, and it's hampered your play:
  You can count up to seven, on quite a good day.
You parried a blow, and the parry was grand,
  But it's commonly done with the sword, not the hand.

[deep_wound]
Your wound was a deep one, and kept you in bed:
  It's the one time that “deep” about you has been said.
Thanks to {other} you lay for a long while in gauze,
  And your team still looks back on that wonderful pause.

[robbed]
You were robbed of the lot, to your very last thread,
  And the thieves had a look, and left pennies instead.
They stole all you had as you lay in the street,
  And they're asking for damages over your feet.

[full_recovery]
You were carried off howling, and writing your will,
  And the surgeon found nothing, and sent you the bill.
When {other} laid you out, you cried, “Mourn me! I'm slain!”
  Then you heard there was soup, and you got up again.
You have fully recovered, or so I hear tell,
  Which means this is you when you're perfectly well.

[bitter_enmity]
You have sworn a great hatred, all bitter and grim,
  And it's kept in a book with a pretty pink trim.
You've been sulking since {other} laid you out flat,
  And I passed on your curse. The reply was, “Who's that?”

[captured]
You were captured, and held, and it's widely believed
  That on handing you back, the whole gaol was relieved.
When they took you for ransom, your friends were distraught:
  They'd have paid to extend it, if only they'd thought.

[hardened]
They say you've been hardened, and so has old bread,
  And in both of your cases it starts at the head.
You were thumped till you lost all your feeling of fear,
  Your one sensible feature, from all that I hear.

[horrible_scars]
Your scars are so frightful that strong soldiers flee,
  But I knew you before, and they're progress, to me.
It was {other} who altered your face, I believe,
  And I'm told that the old one left no one to grieve.

[sold_to_the_pits]
You were sold to the pits, and I asked for how much:
  It was two for a penny, along with a hutch.
When they threw you to fight in the pits, for a show,
  It was you, and then jugglers, to soften the blow.

[survives_against_the_odds]
You survived against odds, and it's hard to forgive:
  I had five crowns at stake, and you just had to live.
Even Morr wouldn't have you. He came to the gate,
  Took a look, and put up a sign: “Closed until late.”

[told]
There's a note on your record: “{text}”. Oh dear.
  And that's one of the kinder things written down here.
I shall only say, “{text}”, and no more,
  For I see that you're measuring steps to the door.
Does “{text}” ring a bit of a bell?
  It's a story your friends are all eager to tell.
""")
