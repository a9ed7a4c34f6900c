package dev.logwright.runtime.simulated;

/** An exception, which is the cause of this one, escaped a task of a {@link SimulatedProcess}. */
public final class ProcessFailure extends RuntimeException {
    private final String host;

    ProcessFailure(String host, Throwable cause) {
        super(host + " stopped on " + cause, cause);
        this.host = host;
    }

    public String host() {
        return host;
    }
}
