package dev.logwright.simulator.trace;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An invariant did not hold. The message says which, how, and what led up to it. */
public final class Violation extends AssertionError {
    private final Invariant invariant;
    private final String detail;

    Violation(Invariant invariant, String detail, List<Event> before, @Nullable Throwable cause) {
        super(
                headline(invariant, detail) + "\n\nWhat led to it:\n"
                        + before.stream().map(Event::toString).collect(Collectors.joining("\n")),
                cause);
        this.invariant = invariant;
        this.detail = detail;
    }

    public Invariant invariant() {
        return invariant;
    }

    /** Returns what was seen that the invariant rules out. */
    public String detail() {
        return detail;
    }

    /** Returns the message without its events. */
    public String headline() {
        return headline(invariant, detail);
    }

    private static String headline(Invariant invariant, String detail) {
        return "Broken: " + invariant + ".\n" + detail + ".";
    }
}
