package dev.logwright.runtime;

import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Helps to tell why a future failed. */
public final class Failures {
    private Failures() {}

    /** Returns the exception that was thrown, without the wrappers that futures put around it. */
    public static Throwable cause(Throwable failure) {
        Throwable inner = failure.getCause();
        boolean wrapper = failure instanceof CompletionException || failure instanceof ExecutionException;
        return wrapper && inner != null ? cause(inner) : failure;
    }
}
