"""The words that abilities are likely to be written in. Others can be read too, from clearer print."""

_WORDS = """
    ability abilities above action add additional adjacent after all also an and animal another any are as
    at be before below beneath beside between both bottom bust busted busting busts but by can cannot card
    cards column contains count counts deck desert different directly discard discarded do does double draw
    each either end equal every exactly face fewer fewest five flood for four from gain game has have hazard
    hazards heat hidden hide if ignore in including instead into is it its journey least left leftmost less
    look lose match may minus more most move must next no none not nothing of on once one only opponent
    opponents or other others pair per pile place player plus point points rest resting reveal right
    rightmost row rows same score scores scrapbook set shuffle six skull skulls star stars swap take terrain
    than that the their them then there this three to top total toward towards travel traveling travels turn
    two type types under underneath unique unless up visible when whenever with without worth would you your
    zero
"""
VOCABULARY = frozenset(_WORDS.split())
