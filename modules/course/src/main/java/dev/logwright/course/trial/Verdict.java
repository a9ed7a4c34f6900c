package dev.logwright.course.trial;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/**
 * The result of a check.
 *
 * @param headline the first test that failed, as a sentence; or, if none ran, what stood in the way
 * @param testsPassed how many passed before that one
 */
public record Verdict(Outcome outcome, String headline, List<Detail> details, int testsPassed, int tests) {
    public Verdict {
        details = details.stream().filter(detail -> !detail.text().isBlank()).toList();
    }

    /** Returns a verdict that no single test gave. */
    public static Verdict of(Outcome outcome, String headline, Detail... details) {
        return new Verdict(outcome, headline, List.of(details), 0, 0);
    }

    public boolean passed() {
        return outcome == Outcome.PASSED;
    }

    /** Returns the headline and the details as plain text. */
    public String describe() {
        var text = new StringBuilder(headline);
        details.forEach(detail ->
                text.append("\n  " + detail.label() + ": " + detail.text().replace("\n", "\n    ")));
        return text.toString();
    }

    /** Replaces the file in one step, because the JVM may end at any moment. */
    void write(Path file) throws IOException {
        Path draft = file.resolveSibling("draft");
        try (var out = new DataOutputStream(Files.newOutputStream(draft))) {
            out.writeUTF(outcome.name());
            out.writeUTF(headline);
            out.writeInt(details.size());
            for (Detail detail : details) {
                out.writeUTF(detail.label());
                out.writeUTF(detail.text());
            }
            out.writeInt(testsPassed);
            out.writeInt(tests);
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    static Verdict read(Path file) throws IOException {
        try (var in = new DataInputStream(Files.newInputStream(file))) {
            Outcome outcome = Outcome.valueOf(in.readUTF());
            String headline = in.readUTF();
            List<Detail> details = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                details.add(new Detail(in.readUTF(), in.readUTF()));
            }
            return new Verdict(outcome, headline, details, in.readInt(), in.readInt());
        }
    }
}
