class_name Tickwood
extends RefCounted
## The names and limits that the whole add-on shares.

## What a tick gives. GDScript cannot tell an enum from an int at run time, so the numbers are far
## from any count, index or error code: a task that returns one of those is reported, not misread.
enum Status { RUNNING = -1_987_654_303, SUCCEEDED = -1_987_654_302, FAILED = -1_987_654_301 }

## Stands for a node in events that the game caused.
const OUTSIDE := -1
## Stands for a node in writes that the editor's user made.
const BY_USER := -2

const MAX_FILE_BYTES := 16 * 1024 * 1024
const MAX_NESTING := 200
const MAX_NODES := 60_000
const MAX_VALUE_NESTING := 32
## The values, at any level, in what a Set writes to a field.
const MAX_FIELD_VALUES := 10_000
const MAX_EXPRESSION_LENGTH := 1000
## Of brackets and signs. GDScript's call stack is too small for more.
const MAX_EXPRESSION_NESTING := 100
