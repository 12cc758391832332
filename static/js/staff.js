// What every staff page does.
