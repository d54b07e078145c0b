"""Each format into the next. It works on plain JSON and imports no model, so that later changes cannot alter it."""
