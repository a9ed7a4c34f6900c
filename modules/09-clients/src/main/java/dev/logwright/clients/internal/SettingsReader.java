package dev.logwright.clients.internal;

import dev.logwright.runtime.Address;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a client's settings, and remembers which names were asked for, so that it can refuse the rest. A value may be
 * text, a number or a collection. Whatever is wrong is an {@code IllegalArgumentException}.
 */
public final class SettingsReader {
    private final Map<String, String> given = new TreeMap<>();
    private final Set<String> known = new TreeSet<>();

    public SettingsReader(Map<String, ?> settings) {
        settings.forEach((name, value) -> {
            if (value == null) {
                throw new IllegalArgumentException(name + " cannot be null");
            }
            Stream<?> items = value instanceof Collection<?> list ? list.stream() : Stream.of(value);
            given.put(name, items.map(String::valueOf).collect(Collectors.joining(",")));
        });
    }

    public String text(String name, String fallback) {
        known.add(name);
        return given.getOrDefault(name, fallback).strip();
    }

    public int number(String name, int fallback, int least) {
        String text = text(name, Integer.toString(fallback));
        long value = text.matches("[0-9]{1,10}") ? Long.parseLong(text) : Long.MIN_VALUE;
        if (value < least || value > Integer.MAX_VALUE) {
            throw invalid(name, text, "a whole number from " + least + " to " + Integer.MAX_VALUE);
        }
        return (int) value;
    }

    /** Returns one of the words, the first if the setting is not given. */
    public String choice(String name, String... words) {
        String text = text(name, words[0]);
        String word = text.toLowerCase(Locale.ROOT);
        if (!List.of(words).contains(word)) {
            throw invalid(name, text, String.join(" or ", words));
        }
        return word;
    }

    public boolean flag(String name, boolean fallback) {
        return Boolean.parseBoolean(choice(name, Boolean.toString(fallback), Boolean.toString(!fallback)));
    }

    List<Address> addresses(String name) {
        String text = text(name, "");
        String allowed = "one or more of host:port, separated by commas";
        if (text.isEmpty()) {
            throw new IllegalArgumentException(name + " is required: it must be " + allowed);
        }
        return Arrays.stream(text.split(",", -1))
                .map(item -> address(item.strip()).orElseThrow(() -> invalid(name, text, allowed)))
                .toList();
    }

    /** Call this last. Kafka only warns of a name that it does not know, and so a misspelt setting does nothing. */
    public void refuseOthers(String client) {
        for (String name : given.keySet()) {
            if (!known.contains(name)) {
                throw new IllegalArgumentException(
                        "'" + name + "' is not a setting of the " + client + ", which has " + String.join(", ", known));
            }
        }
    }

    private static Optional<Address> address(String text) {
        try {
            return Optional.of(Address.parse(text.replaceFirst("^PLAINTEXT://", "")))
                    .filter(address -> address.host().matches("[^/\\s]+") && address.port() != 0);
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static IllegalArgumentException invalid(String name, String text, String allowed) {
        return new IllegalArgumentException(name + " cannot be '" + text + "': it must be " + allowed);
    }
}
