package dev.logwright.cli.tools;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine.ParameterException;

/** The properties of a console's reader or formatter. One that nobody asks for is refused, as it may be misspelt. */
public final class Switches {
    private final Tool tool;
    private final Map<String, String> given;
    private final Set<String> known = new TreeSet<>();

    public Switches(Tool tool, Map<String, String> given) {
        this.tool = tool;
        this.given = given;
    }

    /** Spaces count, since a separator may be one. */
    public Optional<String> text(String name) {
        known.add(name);
        return Optional.ofNullable(given.get(name));
    }

    public boolean isOn(String name, boolean fallback) {
        String text = text(name).orElse(String.valueOf(fallback)).strip();
        if (!text.matches("(?i)true|false")) {
            throw refuse(name + " must be true or false, not '" + text + "'.");
        }
        return Boolean.parseBoolean(text);
    }

    public ParameterException refuse(String mistake) {
        return tool.usage(mistake);
    }

    /** Call this last. The {@code hint} says where else the user may have meant a property to go. */
    public void refuseOthers(String hint) {
        for (String name : given.keySet()) {
            if (!known.contains(name)) {
                throw refuse("'" + name + "' is not one of the properties " + String.join(", ", known) + ". " + hint);
            }
        }
    }
}
