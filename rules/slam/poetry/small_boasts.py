"""Tellings of the eight small deeds that every knight has done."""

from rules.slam.poetry.couplets import by_subject

SMALL_BOASTS = by_subject("""
[beast]
I once faced a goose on a bridge, all alone,
  And the fingers I still have are mostly my own.
A rat of great malice laid claim to my bed;
  I stood firm, and it sleeps in my helmet instead.
I have wrestled a piglet, well buttered, in rain,
  And it's never said that about Mother again.
When a wasp stormed the picnic and brave soldiers fled,
  It was I who stood firm, with a pail on my head.
I stared down a goat from the noon until night,
  And it blinked, and it's known in the hills as The Fight.
There once was a spider as big as a plum,
  And I put it outside, and I hardly went numb.
I have given a bath to a cat. Yes, and more:
  I have dried it as well. Do not tell me of war.
A hen barred my way with a murderous cluck,
  And I routed her squarely. The same with a duck.

[feast]
I once ate a pie from a Mordheim street stall,
  And I asked it no questions, and finished it all.
I have eaten dwarf bread, and I've eaten it dry,
  With a chisel, a vice and a tear in my eye.
I sat down with a halfling and matched plate for plate,
  And I held on till breakfast the seventh (of eight).
There once was a cheese that had killed, it was said;
  I went in with a spoon and a small piece of bread.
I finished the stew that our camp cook had made,
  Though it twice tried to leave and it blunted my blade.
I downed forty dumplings at one Sigmar's Day,
  And it took but four oxen to tow me away.
I once swallowed an eel that was luminous green,
  And at night you can still see the places it's been.
At a wedding I ate a raw onion, entire,
  And then blew on the candles and started a fire.

[rescue]
I rescued a kitten from high in an oak,
  And the kitten was fine. It was I, friends, who broke.
I once helped a widow get over the street;
  She had not wished to go, which increases the feat.
When the brewery burned, I ran in through the smoke,
  And saved barrel on barrel, and one or two folk.
I pulled a stout friar from out of a well,
  And on only the second attempt, truth to tell.
A child lost a doll down a drain in the square;
  I went in to the neck, and the smell is still there.
I saved a poor merchant from being robbed blind
  By pointing and screaming from some way behind.
When a bishop was stuck in the privy, in prayer,
  It was I, with some lard, who delivered him there.
I once saved a sheep from a watery grave,
  And the mutton was thought very tender and brave.

[ruins]
I have walked through the ruins at night with no lamp,
  And I swear it was dew made my breeches so damp.
I have gazed on the Pit, where the Shadowlord lies,
  From a mile or two off, with my hands on my eyes.
I went down in a cellar where something said, “Stay,”
  And I set a new record for going away.
I once spent a night in a crypt with a ghost,
  And of us two, I fancy, the ghost screamed the most.
I found a green stone in the rubble one day,
  And the extra left thumb has since withered away.
I have crossed a whole street on a plank, three floors high,
  In a mere afternoon, with one stop for a cry.
I walked into Mordheim and walked out again,
  And I counted my toes, and there still were just ten.
I kicked in a door in the haunted west end,
  And the house fell as well, as I did not intend.

[wager]
I took the first prize at the Ostermark fair
  For a marrow so vast it was voted in mayor.
I once beat a dwarf in a bet for a crown,
  And he paid. There's a statue of that in the town.
They bet me I'd not put my head in a churn;
  I collected in spring, on the blacksmith's return.
I am champion spitter of plum stones, by far,
  And the judge is quite proud, I am told, of the scar.
I once won at dice with a Tilean crook,
  By the cunning device of not letting him look.
I came first in a sack race, by more than a yard,
  And the field was all children, and children fight hard.
I won a fat pig just by guessing its weight,
  And it now does my books, and at last they are straight.
I once held my breath for a bet of one ale,
  And woke up as the winner, on Thursday, in gaol.

[watch]
I once stood a watch from the dusk to the dawn,
  And at sunrise, just one of the wagons was gone.
I guarded a bridge for a week in the snow;
  It was not the right bridge, but it's still there, you know.
I challenged a shape in the night: “Who goes there?”
  And that shrub hasn't moved since. It wouldn't quite dare.
I was left to keep guard on a tray of hot buns,
  And I saved nearly half, and the nicer-shaped ones.
I once raised the camp with a cry of “To arms!”
  And a hedgehog was turned from our hearths and our farms.
I have stood at my post in the thunder and hail,
  With my eyes firmly shut and my feet in a pail.
Not a soul passed the gate on the night it was mine:
  Not the foe, nor the captain, who froze until nine.
I once stayed awake for the whole of a watch,
  Which the last seven sentries had managed to botch.

[furniture]
I once fought a wardrobe that lunged in the dark,
  And it's kindling today, and I've barely a mark.
I opened a jar that had baffled a troll,
  With a tap on the lid and the strength of my soul.
I put up a tent in a gale, on my own,
  And it's standing in Kislev, or so I've been shown.
I charged at a scarecrow and ran the brute through,
  And I won on the day, by three falls against two.
A door stood against me, marked “Pull”, tall and stout;
  I pushed it for hours, and I wore the thing out.
I have slain a straw dummy with one mighty blow,
  Plus the eight or nine others it took it to go.
I once broke a stool with no weapon at all:
  I just sat, and it knew it was destined to fall.
I have folded a map, and I folded it right,
  And old soldiers still speak of it, softly, at night.

[errand]
I once carried a message from Altdorf to here,
  Marked “Most urgent”, and did it in under a year.
I crossed the Grey Mountains in nothing but socks;
  I had meant to buy milk, but I trusted an ox.
I have ridden a mule for a day and a night,
  And at times, by sheer chance, the direction was right.
I carried six eggs through a riot in town,
  And delivered up five, and wore one as a crown.
I forded the Stir at the height of the flood,
  And discovered the bridge as I wiped off the mud.
I was sent for a turnip, through bandits and sleet,
  And returned, in a year, with a very nice beet.
I once found my way home from the inn in a fog,
  To within half a yard, and slept well, with the dog.
I have marched forty miles with a stone in my shoe,
  And I mentioned it only each minute or two.
""")
