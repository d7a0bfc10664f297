"""Insults drawn from the roster, by the subjects of `facts.standing_facts`."""

from rules.slam.poetry.couplets import by_subject

JIBES = by_subject("""
[name]
The name “{foe}” is in use in our town
  For the noise that a drain makes when little goes down.
I looked up “{foe}” in the heralds' great book,
  And it said, “See ‘Calamity’. Better, don't look.”
Say “{foe}” to a child and it's straight off to sleep:
  It is quicker than poppy and cheaper than sheep.
When the cry “It is {foe}!” rings over the field,
  All the enemy cheer, and your own people yield.

[team]
You turn out for {team}, and I think it is sweet
  That they'll take in whatever they find in the street.
I have asked about you among {team}, by the way,
  And they looked at their boots and had nothing to say.
So the best that {team} could discover is you?
  I should hate to set eyes on their choice number two.
All the shame of {team} is a burden to bear,
  But I'll say this for you: you do more than your share.

[type]
You are down as “{type}” on the roster, I see;
  Well, the clerk likes a joke, and he charges no fee.
It says “{type}” on your papers, in ink,
  But the spelling of “doorstop” is different, I think.
I have met with the title “{type}” once or twice,
  And till you came along, I had thought it was nice.

[no_warhorse]
You haven't a warhorse. You walk to the war,
  And you make your own clip-clops. We've heard you. We saw.
No horse will be seen with you. Many were tried.
  There was one that came close, but it looked, and it shied.
You own not one charger, not even a mare;
  When they sound the advance, you ask, “What is the fare?”
I would mock at your horse, but you haven't got one,
  Just a broom with a sock on, and two legs to run.
You have spurs, I dare say, but no horse, I can see,
  So who is it you kick? Do you go for the knee?

[warhorse]
Your warhorse is noble, and clever, and true,
  And we're all of us wondering what it sees in you.
I have talked with your horse, and it's looking about;
  If you hear of a dung cart, it's keen to try out.
With your horse and yourself it is perfectly plain
  Which one has the saddle and which has the brain.

[no_armour]
You go without armour, which some would call brave,
  But the smith took a look and found nothing to save.
Not a plate to your name, not a link, not a stud:
  Your entire defence is a coating of mud.
You fight in your shirt, and I quite understand:
  It's a ready white flag, and it's always to hand.

[armour]
Your armour is splendid. It gleams like the sun.
  It's a beautiful tin for a very stale bun.
When I knock on your armour, it echoes all day;
  Is there anyone home, or have you moved away?
You clank when you walk and you squeak when you bow,
  Like a cartload of kettles attacked by a cow.

[shield]
The back of your shield is worn smooth by your nose,
  For that's where you live when it comes down to blows.
You carry a shield, and it's good that you do:
  When you lift it, it greatly improves on the view.

[average]
You're so perfectly average, from ankle to head,
  That you once were mistaken for yesterday's bread.
Not too strong, not too quick, not too anything, you:
  If they boiled you, they'd still have to flavour the stew.
I have studied your talents, and each is so-so;
  You're the sort that a crowd is made out of, you know.

[low_M]
You're so slow on your feet that, on charging the foe,
  You get there for the peace, with a light crust of snow.
I once saw a snail overtake you, and wait,
  And go back, and ask kindly if you would be late.

[low_WS]
Your swordplay's a wonder. I've seen you attack,
  And it's rare for a fighter to stab their own back.
The sharp end goes forward. I've drawn you a chart.
  It's not all of the science, but it is a start.

[low_BS]
When you pick up a bow, all the wise people race
  To the front of the target, the one safest place.
You once shot at a barn from inside, with it shut,
  And the arrow was found in a neighbouring hut.

[low_S]
You're so feeble of arm that you wrestled a sock,
  And the sock is unhurt, but you're still in some shock.
If you hit me, do tell me. I'd so like to know.
  I'd be sorry to miss it, and sit through the blow.

[low_T]
You bruise like a peach, and you dent like a flan;
  You were laid up a week by the draught from a fan.
You're so frail that a sneeze from the opposite shore
  Had you down with a priest and a note on the door.

[low_I]
Your reflexes rival a boulder's, or worse:
  You will duck in a week at the sting of this verse.
You are always the last to get wind of a fight:
  You drew sword for the spring one on Midwinter Night.

[low_Ld]
Your courage is spotless. It's never been used.
  When a moth raised its voice, you were promptly excused.
You could not lead a duck to a pond in the rain,
  And the duck has requested you don't try again.

[green]
You have had no experience. Not any. Nought.
  You have still got the price on from when you were bought.
You're so green that a cow has been following you
  With a thoughtful expression, preparing to chew.
You are new to all this, so I'll give you a clue:
  When the room starts to laugh, it is laughing at you.
You've seen nothing of war, and it's easy to tell:
  You still ask if the enemy's feeling quite well.

[veteran]
You have years of experience, battles galore,
  And you've learned from them all to be bad a bit more.
They call you a veteran. That's to be kind:
  It's the word for what's left when the rest have resigned.

[no_deeds]
I sent for the scroll of the deeds you have done,
  And the title was lovely. Of deeds, there were none.
The bard that you hired to make songs of your fame
  Has a hum, and a cough, and a stab at your name.
Your page in the chronicle's restful to read;
  I have used it for shopping lists, when I had need.
Not a deed in the league! Not a one! Not a half!
  There's a longer career on a newly born calf.
Your trophies are kept in a room of their own,
  And the spider who lives there is glad he's alone.

[no_skills]
Under “Skills” on your roster there's nothing but space,
  And a blot, where the clerk couldn't keep a straight face.
You have no skill to speak of. I asked all around.
  The best offer I had was “stays close to the ground”.
You have mastered no art and you've studied no trade,
  And I'm told that you once lost a fight with a spade.

[henchman]
You're a henchman. You hench. It is all that you do.
  When the heroes get tired, they hang coats upon you.
They buy you in batches, like candles or eggs,
  And your captain refers to you all as “the legs”.

[hired_sword]
You're a sword that's for hire, and I've looked at the fee,
  And I'd say you were dear if they gave you out free.
Your loyalty's touching, and lasts to the end
  Of the hour that is paid for, my mercenary friend.

[leader]
Your warband would follow you into the grave,
  Just to see that you're in it, and give you a wave.
They made you the leader, and I can see why:
  It's the one at the front who's the first one to die.

[large]
You are built on a scale that is truly immense;
  What a lot of good room, and no lodger called Sense.
The bigger they come, so they say, the more thud,
  And they've roped off a street and put down extra mud.

[one_arm]
You have one arm to fight with, and I'll tell you true:
  You miss only half what you used to with two.

[stupidity]
You were lost in a thought, and I don't wonder why:
  It was country you'd never had reason to try.

[frenzy]
You froth when you fight, and you bite on your shield;
  You're the only known ale to have taken the field.

[cannot_run]
You can't run any more, so you stand and you fight,
  And it's taken for courage, in very poor light.

[old_battle_wound]
Your old wound tells the weather, or so you maintain,
  And it's wrong, like its owner, again and again.

[hatred]
You are nursing a grudge, and you nurse it so well
  That it's bigger than you, and is learning to spell.

[hardened]
You know nothing of fear, and I'm sure that is so:
  It goes on the long list of the things you don't know.

[horrible_scars]
The enemy runs at the sight of your face,
  And the milk, and the clocks, and the dog, just in case.
""")
