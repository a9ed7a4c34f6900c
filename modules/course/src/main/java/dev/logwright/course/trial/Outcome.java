package dev.logwright.course.trial;

/** How a check ended. */
public enum Outcome {
    PASSED,
    /** The file is missing, does not compile, or no longer fits the code that uses it. No test ran. */
    UNUSABLE,
    /** A test reached a method that is still the starter's. */
    NOT_WRITTEN,
    FAILED,
    /** An endless loop, a deadlock, or a wait that nothing ended. */
    STUCK,
    /** A flood of output, or no memory left. */
    EXHAUSTED,
    EXITED,
    /** The checker or the course is at fault. This says nothing about the code under test. */
    BROKEN;

    /** Tells whether a test ran and found the code wanting. */
    public boolean isRejection() {
        return this == FAILED || this == STUCK || this == EXHAUSTED;
    }
}
