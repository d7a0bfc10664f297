"""How a verse ends, with the offer of the horn, by how drunk its speaker is."""

from rules.slam.poetry.couplets import by_subject

TOASTS = by_subject("""
[sober]
So here is the horn, and it's full to the brim,
  And your chances, I fear, are exceedingly slim.
Now drink, {foe}, and do take your time:
  While your mouth is so busy, it can't try to rhyme.
Here is mead, the life's work of some ten thousand bees,
  And to waste it on you brings a hive to its knees.
So lift up the horn, with the point to the floor;
  I explain it because you've had trouble before.
Your health! And I mean it. You'll need it, my friend,
  For the barrel is deep, and we're far from the end.
Now swallow this down, as you'll swallow your pride,
  Though the pride is so large it may not fit inside.
I have done. You may clap. You may weep. You may think.
  No, that's asking too much of you. Just have a drink.
So take it and drain it, and when you are through,
  There's a space on the floor that I've set by for you.
Here's a horn from a cow that was wiser than you,
  And more tuneful, besides, when it came to a moo.
Drink deep, for it's golden and mellow and strong,
  Which is three things you haven't been all evening long.
The landlord has poured, and the custom is plain:
  I get all of the glory, and you get the pain.
Bottoms up! And I say it as prophecy, too,
  For by midnight that's all we'll be seeing of you.
So drink to my health, and then drink to my fame,
  And then see if you still can remember your name.
Here's a little refreshment. Don't sniff it, just sip.
  It was last used for taking the tar off a ship.
Now open the hatch and let honey descend:
  It's the one thing that's sweet you'll get out of me, friend.
The horn, if you please. No, the wide end. That's right.
  There, you see? You have learned something useful tonight.
I am told that a drink can make anyone bright,
  So let's give it the test of its lifetime tonight.
So down with it, {foe}, and don't spill a drop;
  If you're lucky, you'll faint, and the poems will stop.
That's my verse. Here's your mead. You do well from the trade:
  They're the two finest things that have ever been made.
Take the horn in both hands, like a good little knight,
  And we'll send for your nurse if you're sick in the night.
May it sit in your stomach like wyrdstone and glow,
  And may something with tentacles presently grow.
Now drink, and be thankful, and try to look brave:
  I have two verses more, and one's meant for your grave.
I would pour you a small one, to give you a chance,
  But I've bet the whole room I can get you to dance.
And so ends the lesson. Now drown all your sorrows:
  There's enough here to do for today's and tomorrow's.
Now the rules say you drink, and for once they are wise:
  You'll look better, I think, with a glaze on your eyes.
So accept, with my compliments, one pint of doom,
  And when falling, please aim for the back of the room.
I yield you the floor, and I yield you the cup,
  And the one, pretty soon, will be hard to give up.
Here's the horn. It is hollow, and pointed, and bent,
  And I thought of you instantly. Hence it is sent.
Go on, wet your whistle. It's all that you've got,
  And it's one note, and flat, and you blow it a lot.
So drink, and sleep soundly, and dream that you won,
  For I fear that's the only way it can be done.

[merry]
So here is your horn. I have tested a bit.
  And a bit after that. But there's some left in it.
Now drink, you old turnip, and catch up with me;
  It is lovely up here, and there's plenty to see.
Your turn with the bucket. The goblet. The thing.
  And be quick, or I warn you, I'm going to sing.
To your health! To your horse! To your aunt! To your hat!
  To whatever I said! Let us all drink to that!
Here's the mead. Mind the wasp. He is having a swim,
  And I've grown, in a short time, quite partial to him.
Take the horn from my hand. No, the hand on the right.
  No, my right. No, the other. We'll be here all night.
So drink till your eyebrows slide down to your chin,
  And then somebody wake me and tell me I win.
Get it down you, {foe}. It's good for the chest.
  I have spilled about half. You can deal with the rest.
If I have to see double, then so, friend, do you,
  And you're getting the bargain, with me in your view.
Here it comes, like a galleon, over the foam:
  Open wide for the harbour, and let it come home.
Now sup, and I hope it goes straight to your head,
  Where there's plenty of room, and it's able to spread.
Another! Another! It's my turn to pay!
  I have borrowed your purse for it. Well, drink away!
Drink up! It's a vintage. It's Tuesday's, I think.
  It has things living in it. They're friendly. Now drink.
I would bow at this point, but I might not get up,
  So imagine I have, and get on with your cup.
So here's mud in your eye, and here's mead in your ear,
  For my aim isn't all that it might be, I fear.
And that is my poem, and this is your cup,
  And the first has gone down, so the second goes up.
Have a horn. Have a seat. Have a bit of a cry.
  Have a look for my shoe, if you're crawling nearby.
Now tip back your head till you're facing the beams,
  And I'll see you, with luck, in the worst of your dreams.
This is strong. It's so strong that it's bending the spoon.
  You'll be flat on your back and addressing the moon.
So a cheer for the bees, and a cheer for the keg,
  And a cheer for whoever is holding my leg.
Here's a horn that I poured with my own steady hand,
  And the rest's on the cat. It was not what I planned.
So be brave, and be quick, and hold on to your nose,
  And then tell me, from there, which way round the room goes.
Now it's your turn to drink and it's my turn to grin,
  If I find where my face is, and how to begin.
To our dear absent friends! And I hope very much
  That by midnight, {foe}, we shall count you as such.

[sodden]
So drink up the… thing. With the stuff. From the bee.
  If you tread on a lump in a minute, that's me.
Here's your horn. That's a boot. Never mind. It's been filled.
  And it's mostly still in there, apart from what's spilled.
You're my very best friend. No, you are. It is true.
  Now drink this and fall over. I'm doing it too.
The end. Is it? Yes. No. It is. That's the end.
  Give the mead to that hatstand. The hatstand's my friend.
Now drink, both of you. You can share it about.
  And you'll need to be quick, for my legs have gone out.
I shall hand you the horn when it next comes around,
  For it's circling the room, with the walls and the ground.
And so, in conclusion, to sum up, in short:
  Have a drink. There was more, but it wasn't a thought.
Take it quick, take it quick, for I'm starting to lean,
  And tell Mother I won, and my collar was clean.
Here's to you! Here's to me! Here's to… who is that? Who?
  It's a mirror? How dreadful. I thought it was you.
Drink the mead. Mead the drink. It's the same either way.
  I shall just have a nap in this nice little tray.
That was eight. Was it eight? I have counted to ten.
  Have a drink while I go through my fingers again.
So goodnight to the barrel, goodnight to the broom,
  And you drink while I hold very tight to the room.
I have brought you a present. It's wet. It's for you.
  It was mine for a bit, but it's practically new.
Up it goes, down it goes, round it goes, whee!
  If there's anyone winning, I hope that it's me.
Have the horn. Have my house. Have my boots. Have my hat.
  No, give back the hat. I may shortly need that.
And they all lived, the end, ever after, amen.
  Now you drink, and I'll try to be standing again.
""")
