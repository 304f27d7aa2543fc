export const SAVED = { field: 'Stopwatch note', control: 'Stopwatch lap', shows: 'The lap was counted' };
