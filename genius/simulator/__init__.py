"""The box in a browser: mock pins, a model of the LCD, and the page."""
