"""From a table and its paper's text to a scored caption. Knows neither SQL nor the screen."""
