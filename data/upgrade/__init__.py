"""Format 1 into format 2. It works on plain JSON and imports no model, so that later changes cannot alter it."""
