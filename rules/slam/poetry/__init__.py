"""A bot's verses. They reach the rules only as answers, so changing them needs no new revision.

The material is couplets of four beats a line, right for any name, gender or species. A couplet stands
alone, keeps names away from the rhyme, and has a line without a slot, by which a repeat is known.
The slots are {foe}, {team} and {type} (the target's), {me}, {other} (the other party to a tale) and
{text} (a roster's own words). {other} and {team} may be singular or plural, so no verb agrees with them.
"""
