package dev.logwright.course.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.List;

/** Stands in for standard output and error. It keeps the end of what is printed, and notices a flood. */
final class Output extends OutputStream {
    static final int FLOOD_MEGABYTES = 32;
    private static final int KEPT_BYTES = 8192;
    private static final int KEPT_LINES = 12;

    private final byte[] ring = new byte[KEPT_BYTES];
    private final Runnable onFlood;
    private long written;

    Output(Runnable onFlood) {
        this.onFlood = onFlood;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (append(bytes, offset, length) > (long) FLOOD_MEGABYTES << 20) {
            onFlood.run();
        }
    }

    synchronized void clear() {
        written = 0;
    }

    /** Returns the last few lines, without the frames of any stack trace among them. */
    synchronized String tail() {
        var bytes = new byte[(int) Math.min(written, KEPT_BYTES)];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = ring[(int) ((written - bytes.length + i) % KEPT_BYTES)];
        }
        List<String> lines =
                Lesson.withoutFrames(new String(bytes, UTF_8)).lines().toList();
        int skipped = Math.max(0, lines.size() - KEPT_LINES);
        return (skipped > 0 ? "...\n" : "") + String.join("\n", lines.subList(skipped, lines.size()));
    }

    private synchronized long append(byte[] bytes, int offset, int length) {
        for (int i = 0; i < length; i++) {
            ring[(int) (written++ % KEPT_BYTES)] = bytes[offset + i];
        }
        return written;
    }
}
