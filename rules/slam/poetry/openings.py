"""How a verse begins: by the occasion, or by how drunk its speaker is."""

from rules.slam.poetry.couplets import by_subject

OPENINGS = by_subject("""
[first]
Good evening, you sinners, you scoundrels, you dregs,
  And the few at the back with the use of their legs.
Now lay down your dice and your daggers and pies:
  There is art on the way, so look solemn and wise.
The comet came down and it flattened the town,
  And tonight I shall bring what is left of it down.
The dice have decided that I shall go first,
  So you'll start with the best and proceed to the worst.
Would somebody kindly put bars on the door?
  They have tended to run when I've done this before.
The barrel is broached and the candles are lit;
  You have brought all the thirst, and I've brought all the wit.
A welcome to all, from the lord to the louse,
  And remember: the breakages aren't on the house.
I am {me}, as the best of you know,
  And the rest will have learned by the end of the show.
Draw near, you who rummage in rubble for stone:
  I shall open the evening and lower the tone.
By Sigmar, by Ulric, by Taal and by Morr,
  May the worst of the poets be first to the floor.
Good people of Mordheim, and those who are not,
  Come and hear what a lot of fine talent I've got.
The watch has been bribed and the priest is asleep,
  And the mead is as strong as the poets are cheap.
I call on the Muse to descend and inspire,
  And to wipe both her feet and not block off the fire.
It is raining outside, and the rain's faintly green,
  So you may as well stay for the best there has been.
Here begins a great contest of learning and taste,
  And on one of the entrants, it's all going to waste.
Be seated, my lords, and be seated, the rest,
  And I'll show you at once how it's done by the best.

[rival_out]
A moment of silence for {other}. There.
  That is ample, I think. May I borrow the chair?
Farewell, then, to {other}, gone from the race,
  And a marked and immediate boost to the place.
So much, then, for {other}. Now, who will be next?
  I have room for another short name in my text.
We have lost {other}. Try, if you can, not to weep:
  It's the first time that voice hasn't sent me to sleep.
With {other} done for, the standard will rise,
  And I thank the bereaved for the loan of the pies.
Take {other} outside and apply a wet cloth:
  I'm the flame of this evening, and that was a moth.
Another one down! How the talent grows thin!
  Put out {other}, please, and then let the cat in.
Let us honour {other}, gone to the wall,
  Who came, and who saw, and that's pretty much all.

[partner_out]
I shall carry on, {other}. Rest, and don't fret:
  I have carried you daily since first we two met.
My partner has left me to finish alone,
  Which I think you will find is a lift to the tone.
That was all in the plan. We rehearsed it all week:
  First my partner goes out, and then I get to speak.
I'll avenge you, {other}! I swear it! I will!
  And I'll finish your supper, and leave you the bill.

[sober]
Pray silence, good people, and somebody's dog:
  Here's a lantern of wit in an evening of fog.
I rise with a head that is perfectly clear,
  Which makes me a bit of a novelty here.
Attend to me, {foe}, and follow along;
  I have kept the words short, so you shouldn't go wrong.
I was taught by a bard of the very first rank,
  On the days that he stood, in between when he drank.
I am modest by nature. I'm famous for that.
  There's a plaque to my modesty, here, on my hat.
My mother once told me to always be kind,
  But she hadn't met you, so I doubt that she'll mind.
Go and waken a scribe, and then sharpen his quill:
  When we all are long dead, they'll be teaching this still.
I was asked to be gentle. I said I would try.
  I have tried. It was dreadful. So, mercy, goodbye.
My hand is as steady as steady can be;
  If the table is shaking, it's frightened of me.
The Muses, all nine of them, called in today,
  And they begged me for lessons. I sent them away.
I have come to praise {foe}, at length and with art.
  Well, that's that concluded. And now I can start.
Let the fiddler be gagged and the potboy be still;
  Let the landlord add “genius, one” to the bill.
I could beat you in Tilean, Elvish or mime,
  But the rules call for words, so I'll throw in the rhyme.
There are two kinds of poet, the great and the small,
  And then there is {foe}, who is no kind at all.
I composed this at breakfast, on half of an egg,
  While removing a rat from the side of my leg.
The rats in the rafters have gathered to hear,
  And they're critics of note, and they come every year.
Now, I don't like to boast, but I'm awfully good,
  And the rules of the contest insist that I should.
Stand back from the front if you're easily stirred:
  I have blown out a window with one little word.
I shall speak of two subjects, one lofty, one low.
  As to which one is you, I believe that you know.
With a bow to the bar and a nod to the cook,
  I shall open my mouth as you'd open a book.
The Witch Hunters tested my tongue for a spell,
  For they said that no mortal could do it so well.
I have gargled with honey, I've loosened my jaw,
  And what follows is only just inside the law.
Sit up straight, if you please, and uncover your head:
  You'll be quoting this verse on the day you are wed.
It is cruel to fight with a foe who's unarmed,
  But in wit I must do it. Don't look so alarmed.
When I first learned to sing, all the larks left the trade,
  And the nightingales wrote, asking what I was paid.
I have rhymed before princes, and none of them stirred:
  They lay back, with shut eyes, to drink in every word.
My verses are sung from the Reik to the sea,
  Very often by crowds, and more often by me.
I've a tongue like a rapier, keen to the hilt,
  So put down some more sawdust: there's pride to be spilt.
I had planned a long epic, in forty-two parts,
  But eight lines will be plenty for breaking of hearts.
Would the owner of one rather poor reputation
  Please come to the front for a short demonstration?
I bear you no malice, {foe}, not a jot:
  It's too heavy to bear, so I've carted the lot.
There are some who need drink to be witty and bold.
  I do both on fresh air, and I do them stone cold.

[merry]
This mead is a marvel. It's gone to my knees,
  And they've started to wander wherever they please.
I am not at all drunk. I am merely aglow,
  And I lean on this pillar to stop it, you know.
Is it warm in this tavern, or is it just me?
  I have loosened one buckle. It may have been three.
I'm a little bit merry, I freely admit,
  But it's oil on the hinge of the door of my wit.
Now where had I got to? Ah, yes. I was great.
  Let us take it from there, for it's getting quite late.
What a beautiful room! What a beautiful crowd!
  Am I shouting? I'm told I am being quite loud.
There's a buzz in my ears, and it's really quite funny:
  I think it's the bees, coming after their honey.
I would like it set down that I meant to spill that.
  It's a custom, at home, to put mead in your hat.
My tongue has grown fur, but my mind is a blade,
  Or a spoon, at the least, and a spoon that's well made.
The floor has a slope that it hadn't at eight;
  I shall speak to the landlord. But first, to debate.
I have just had a thought, and it's gone. No, it's back.
  Everybody keep still while I plan my attack.
You're a fine lot of people. I've always said so.
  Well, except for the one. And I think that you know.
One horn is for courage, and two are for style,
  And the next is for sitting down hard for a while.
I can still touch my nose. Do you see? There it goes.
  I beg pardon. It seems that was somebody's nose.
I am told that my vowels are starting to slide,
  But the consonants love it. They're having a ride.
I feel taller than usual. Wittier, too.
  It's a shame that the drink doesn't do that for you.
Hold my cloak. Hold my gloves. Hold my sword. Hold my pie.
  Now hold me, just a bit. There we are. Let it fly!
I shall now be profound, so you'd better take note:
  What is life but a sort of a… sort of a boat?
There's a song coming on, but I'll fight it, don't fear;
  I am banned from all singing for most of a year.
My feet have gone home, but the rest of me stays,
  And the rest of me has a few matters to raise.
I have reached the condition the scholars call “wise”,
  Where you see all things clearly by shutting your eyes.
A toast to the ceiling! It's stayed up all night,
  Which in Mordheim is rare, and I think it's polite.
I have only had one. Or one more than just one.
  It's a very hard sum, but it's terribly fun.
I am told I repeat myself after a drink.
  I am told I repeat myself. Rubbish, I think.
I can walk a straight line. You just draw it, and see.
  No, now draw it more bendy, and closer to me.
There's a fellow in here who keeps spilling my mead,
  And he's wearing my sleeves. Very cunning indeed.

[sodden]
Now listen. No, listen. No, listen. No, you.
  I had something to say, and I think it was true.
Who invited your twin? And who brought in the third?
  I shall take on the middle one. Mark every word.
I am perfectly upright. The tavern is not.
  Would whoever is spinning it please pick a spot?
I love you. I love you. No, wait. That's not fair:
  It is you that I hate. What I love is this chair.
I shall speak from down here, where the air is more pure,
  And the floor is my friend, and my friend is secure.
Good morning! Good evening! Good something! Good grief!
  I have two sets of hands, so I'd better be brief.
My name is… don't tell me. It's sewn in my vest.
  I am “Wash In Cold Water”, and I am the best.
I have not had a drop. Not a drip. Not a drain.
  I am wet on the inside because of the rain.
Shh. Shh. Everybody. The table's asleep.
  I shall whisper my poem. It's terribly deep.
I am fine. I am fine. I'm as fine as a fish.
  I am resting my face, for a bit, in this dish.
Is this Mordheim? It is? Oh, how awfully sad.
  Has there been a small accident? Was it quite bad?
I'm not crying. It's mead. It comes out of the eyes.
  I just thought about ducks, and their wonderful size.
Would whoever is holding my legs let them go?
  There is nobody holding them? Well, that's a blow.
I have written this down on the back of my hand,
  But the hand is not mine, as I now understand.
Here's a poem. A pome. It's a pome about me.
  It has words at the end, and they rhyme. Wait and see.
Take that, you foul villain! You varlet! You rat!
  Oh, you're there. Then I've been very rude to a hat.
I should like to be sick, but I'll do it in rhyme.
  No, it's passed. As you were. We've a bit of spare time.
Which way is the audience? This way? Hello!
  You're a wall. You're a very good listener, though.
I am king of the bees. They have told me. It's true.
  And my first royal act is a poem at you.
My teeth have gone soft and my hair has gone numb,
  But I've still got my dignity, under my thumb.
""")
