// Now in forms/values.js.
