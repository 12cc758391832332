// Now in forms/autosave.js.
