// These two come without types.
declare module 'behavior3js';
declare module 'behaviortree';
