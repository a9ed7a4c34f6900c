package dev.logwright.runtime.simulated;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What is going to go wrong on a {@link SimulatedDisk}.
 *
 * <p>A failed operation throws an {@link IOException} and changes nothing, with two exceptions. A failed write leaves
 * some first part of its bytes. A failed sync throws away everything that it should have saved, so that a second one
 * succeeds with the data gone.
 */
public final class DiskFaults {
    private static final long NEVER = -1;

    private final List<BiPredicate<DiskOperation, Path>> rules = new ArrayList<>();
    private final List<DiskOperation> failOnce = new ArrayList<>();
    private long changesBeforeCrash = NEVER;
    private @Nullable String crashSite;

    DiskFaults() {}

    /** Fails the next operation of this kind, on any path. */
    public void failNext(DiskOperation operation) {
        failOnce.add(operation);
    }

    /** Fails every operation that the rule picks, until {@link #clear}. A rename is known by its old path. */
    public void failWhen(BiPredicate<DiskOperation, Path> rule) {
        rules.add(rule);
    }

    /**
     * Lets {@code changes} more operations change the disk, and throws {@link SimulatedCrash} from the next, and from
     * every operation after it until the test kills the process or cuts the power. A write may get part of the way.
     *
     * <p>To crash a procedure at every step, try 0, 1, 2 and so on until it finishes without {@link #hasCrashed}.
     */
    public void crashAfter(long changes) {
        if (changes < 0) {
            throw new IllegalArgumentException("cannot crash after " + changes + " changes");
        }
        changesBeforeCrash = changes;
    }

    public boolean hasCrashed() {
        return crashSite != null;
    }

    /** Calls off every failure and crash that has not yet happened. */
    public void clear() {
        rules.clear();
        failOnce.clear();
        changesBeforeCrash = NEVER;
    }

    /** A crash belongs to the process, and ends with it. Failures belong to the disk, and stay. */
    void startNewProcess() {
        changesBeforeCrash = NEVER;
        crashSite = null;
    }

    void checkAlive() {
        if (crashSite != null) {
            throw new SimulatedCrash(crashSite);
        }
    }

    /** Returns if the operation may go ahead. */
    void check(DiskOperation operation, Path path) throws IOException {
        checkAlive();
        if (operation.changesTheDisk() && changesBeforeCrash != NEVER && changesBeforeCrash-- == 0) {
            crashSite = operation + " of " + path;
            throw new SimulatedCrash(crashSite);
        }
        // Every rule is asked even when the answer is known, because a rule may be counting operations.
        boolean fails = failOnce.remove(operation);
        for (var rule : rules) {
            fails |= rule.test(operation, path);
        }
        if (fails) {
            throw new IOException("Input/output error (simulated, at " + operation + " of " + path + ")");
        }
    }
}
