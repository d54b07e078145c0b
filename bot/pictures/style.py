"""The pictures' type sizes and colours.

The colours are Okabe and Ito's, which colour-blind readers can tell apart. Shape or dash repeats each meaning.
"""

TITLE, TEXT, SMALL = 38, 36, 33  # a phone shows the picture 330 px wide, where the smallest is 12 px
NIGHT, FAINT, GREY, WHITE = "#11151c", "#2c3442", "#9aa4b2", "#f2f4f7"
BLUE, ORANGE, RED, YELLOW, GREEN = "#56b4e9", "#e69f00", "#d55e00", "#f0e442", "#2bc99a"
