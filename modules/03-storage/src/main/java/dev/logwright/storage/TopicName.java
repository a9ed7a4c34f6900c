package dev.logwright.storage;

import java.util.Optional;
import java.util.regex.Pattern;

/** Kafka's rules for naming a topic. A name that obeys them is safe to use in the name of a directory. */
public final class TopicName {
    /** A file's name may have 255 bytes, which leaves room for a dash and a partition's five digits. */
    private static final int MAX_LENGTH = 249;

    private static final Pattern LEGAL = Pattern.compile("[a-zA-Z0-9._-]+");

    private TopicName() {}

    /** Returns what is wrong with a name, or nothing if it is legal. */
    public static Optional<String> problem(String name) {
        if (name.isEmpty()) {
            return Optional.of("a topic's name cannot be empty");
        }
        if (name.equals(".") || name.equals("..")) {
            return Optional.of("a topic cannot be named '" + name + "'");
        }
        if (name.length() > MAX_LENGTH) {
            return Optional.of(
                    "a topic's name may have " + MAX_LENGTH + " characters, and this one has " + name.length());
        }
        if (!LEGAL.matcher(name).matches()) {
            return Optional.of(
                    "a topic's name may have only ASCII letters, digits, '.', '_' and '-', unlike '" + name + "'");
        }
        return Optional.empty();
    }
}
