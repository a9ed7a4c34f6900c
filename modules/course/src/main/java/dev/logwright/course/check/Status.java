package dev.logwright.course.check;

/** How far a student has come with a step. */
public enum Status {
    /** The starter is untouched. A capstone stays here until all its exercises have passed. */
    TODO,
    STARTED,
    /** The files passed, exactly as they are now. */
    PASSED
}
