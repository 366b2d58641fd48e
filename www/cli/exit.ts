export const EXIT = { success: 0, shortfall: 1, refused: 2, crashed: 3 };
