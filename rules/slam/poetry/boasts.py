"""Boasts by the kind of deed. A kind that is not here is framed as "told"."""

from rules.slam.poetry.couplets import by_subject

BOASTS = by_subject("""
[unhorsing]
I met {other} once, at full tilt, on the course,
  And I brought to an end a long bond with a horse.
With a tap of my lance I taught {other} to fly,
  And the lesson on landing will come by and by.
I sent {other} sailing so far from the seat
  That the search party started on Candlewick Street.
I have emptied a saddle with one single thrust,
  And the horse sent me flowers, and spoke of its trust.
In the lists I hit someone so perfectly square
  That the horse galloped on and the knight stayed just there.
I unseated a rider in front of the stand,
  And the furrow is let out as arable land.
I gave {other} a nudge as we passed in the lists,
  And the crater, I'm happy to say, still exists.
I have parted a knight from a horse at such speed
  That the one had to write to get news of the steed.

[unhorsing_personal]
I knocked you, {foe}, clean out of your seat;
  I would know you much better if shown both your feet.
We have met, you'll recall. I was holding a lance,
  And you left by the tail, with your legs in a dance.
I unhorsed you. You know it. The crowd knows it too.
  There's a dent in the tiltyard that's named after you.

[kill]
I sent {other} off to the gardens of Morr,
  Who remarked that he'd never had faster before.
You may ask after {other}. By all means, do ask.
  You will need a good spade and all day for the task.
I once fought with {other}. I'll spare you the gore,
  But just one of us needs to buy shoes any more.
The gravedigger greets me and lifts up his hat,
  For I've brought him some trade, and he's grateful for that.
I have slain a real foe, who was armed and awake,
  And I went to the funeral, too, for the cake.
There's a foe that I fought who has given up breath,
  And the surgeon's opinion was “Mostly it's death.”

[takedown]
I met {other} in battle, and after one clout
  There were four of them needed to carry one out.
I gave {other} a tap in the thick of the fray,
  Which concluded the business, at least for that day.
In the ruins I fetched a poor foe such a crack
  That the echo went out and has yet to come back.
I have felled a grown foe in the heat of a fight,
  And the rest of them thought it was time for good night.
I crossed weapons with {other}, who soon had a lie
  On the cobbles, and made a long study of sky.
In a battle I laid out a foe with such care
  That the street has been paved, and goes round them just there.

[takedown_personal]
I once laid you out, {foe}, in the thick of a brawl,
  And you made a nice step for surmounting a wall.
We have met on the field, though you left rather soon,
  On a door, with your helmet still humming a tune.

[skewer]
I have skewered the ring at a gallop, dead straight;
  I could thread you a needle while jumping a gate.
I put lance through a ring that was barely a speck,
  While admiring the view and while scratching my neck.
At the rings I rode down and I took one so clean
  That the jewellers wept, and a duchess turned green.
There are some who give rings upon one bended knee;
  I collect them at speed, with a pole, and for free.
I have speared a small hoop from the back of a horse,
  Which is useless in war, but I'm famous, of course.
I took aim at the ring, and I threaded it through
  With a sneeze coming on and a wasp in my shoe.

[catch]
I have captured the Snidget, that golden-winged pest,
  And it told me in private that I was the best.
While {other} went hunting all over the sky,
  I had pocketed Snidget and ordered a pie.
I once caught the Snidget, and ended the game,
  And all over the woodland, birds whisper my name.
The Snidget is swift and it's hard to be seen,
  But I plucked it from heaven like shelling a bean.
I closed up my fist on a flicker of gold:
  It's a tale that gets longer each time it is told.

[mouse_catch]
I have hunted the field-mouse, all yellow and fleet,
  Through a forest of goats and of other folks' feet.
There are some who want brooms for the catching of things;
  I caught mine in the nettles, and never used wings.
I once ended a match with a dive on a mouse,
  And we're still on good terms, and it lives in my house.
You may keep all your dragons; I've mastered a beast
  That was painted, and livid, and two ounces at least.

[goal]
I scored against {other}, straight through the hoop,
  And the Keeper looked on like a fly in the soup.
I have scored with the Quaffle from such a way out
  That the Keeper was told of it later, by scout.
At Quidditch I scored with so wicked a curl
  That the hoop took a bow and the post did a twirl.
With a Bludger behind me, I shot, and I scored,
  And the Keeper stood by like an ironing board.
I have scored a fine goal, and for any who missed it,
  I'll act it out later. The landlord insisted.
I once looked to the left and I threw to the right,
  And the Keeper still wakes up and dives in the night.

[vicious_tackle]
I once tackled {other} so hard on the green
  That they still find odd buckles, and bits in between.
I ran into {other} at Quidditch one day,
  And it took them two barrows to clear it away.
My tackle was “vicious”, the onlookers said;
  I have had that embroidered and hung by my bed.
At Quidditch I flattened a player so thin
  That they went home by post, and were slid neatly in.
I went in for the ball, as I told them I would,
  And the ball was elsewhere, but the tackle was good.

[vicious_tackle_personal]
I once tackled you, {foe}. You may not recall,
  For you spent the next hour making friends with the ball.
We have met on the pitch, where I folded you flat,
  And I've still got a piece of you, here in my hat.

[try]
I ran in a try against {other} with ease,
  With the half of their side hanging on at my knees.
I have carried the ball through the mud and the foe,
  And they call it a try, but I did it, you know.
At hexball I scored with so cunning a feint
  That the backs tackled air, and have lodged a complaint.
I went over the line like a runaway cart,
  And the hole that I made is regarded as art.
I once scored a try with so graceful a dive
  That the worms gave me ten, or the ones left alive.

[field_goal]
I once kicked a goal against {other} so high
  That it came down with frost and a bit of the sky.
I once kicked a field goal so hard and so far
  That the priests cried, “A comet!” and hid in a bar.
My field goal flew true, and it's flying there yet;
  The astronomers say that it's shortly to set.
With one swing of my leg I put ball between posts,
  And my foot is invited to dinners and toasts.
I have scored with a kick, and it's worthy of note
  That my shoe scored as well, and then flattened a goat.

[outdrinking]
I drank against {other}, horn after horn,
  And they swept up the loser the following morn.
I put {other} under a table like this,
  Tucked in with a dishcloth, and blew a small kiss.
I have drunk a grown rival right down to the floor,
  And then, using the same as a stool, ordered more.
The last one who matched me at mead, cup for cup,
  Lay down for a moment. We hope they get up.
I have poured out a horn that put paid to a foe,
  And that rumble you hear is the snore from below.
I once poured for {other}, who swore to stand tall,
  And was later of use as a mat in the hall.

[outdrinking_personal]
I have drunk you, {foe}, right under before;
  If you don't quite recall, have a word with the floor.
When we last shared a barrel, I walked home to bed,
  And you stayed, with a chicken asleep on your head.

[slam]
I have won at this game, and I won it with ease,
  And the laurels I wore have since flavoured a cheese.
I'm a champion poet. I've stood here before,
  When the rest of the field was a rug on the floor.
I once won a slam, as the records will show,
  And I'm told I was splendid. I'd so like to know.
I have conquered in verse, and my winning refrain
  Is still carved in the privy, and sung in the rain.
When I last took the prize for my rhymes in this town,
  It took four of the judges to help me get down.
I have taken the crown at a slam, fair and square,
  And I woke up next day with it stuck in my hair.

[told]
It is written: “{text}”. Go and look,
  For they don't put just anyone into a book.
I'll just mention “{text}”, as the chronicles say,
  And I did it, what's more, on a very off day.
I refer you to this: “{text}”. Yes, me.
  I shall sign things at midnight, for quite a small fee.
Just read this: “{text}”. There's my title to fame,
  And the bards of three counties are sick of my name.
They will carve on my tomb, “{text}”, good and deep,
  And the widows will queue round the churchyard to weep.
My record says, “{text}”, and it's right,
  Though it leaves out how well I was dressed on the night.
""")
