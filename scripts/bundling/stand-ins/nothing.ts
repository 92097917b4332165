// Stands in for a module that is left out of the build.
export {};
