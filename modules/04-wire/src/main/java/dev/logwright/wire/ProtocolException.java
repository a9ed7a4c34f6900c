package dev.logwright.wire;

/**
 * The peer sent something that the protocol does not allow. Nothing after it can be trusted to start where a frame
 * starts, so the connection should be closed.
 */
public final class ProtocolException extends RuntimeException {
    private final String field;
    private final String problem;

    public ProtocolException(String problem) {
        this("", problem);
    }

    private ProtocolException(String field, String problem) {
        super(field.isEmpty() ? problem : field + ": " + problem);
        this.field = field;
        this.problem = problem;
    }

    /** The same problem, as seen from one level further out: {@code name} within {@code [2]} within {@code topics}. */
    ProtocolException within(String outer) {
        String dot = field.isEmpty() || field.startsWith("[") ? "" : ".";
        var wider = new ProtocolException(outer + dot + field, problem);
        wider.setStackTrace(getStackTrace());
        return wider;
    }
}
