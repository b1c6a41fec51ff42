// The oldest browsers that the page must work in: a television of 2022, and an iPhone 6s.
export const OLDEST = ["chrome 85", "ios_saf 15.0-15.1"];
