package dev.logwright.broker.settings;

import static java.util.Arrays.stream;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The values that a setting may have.
 *
 * @param allowed says so in words, to follow "it must be"
 * @param parser gives the value that a text spells, if it spells an allowed one
 */
public record ValueType<T>(String allowed, Function<String, Optional<T>> parser) {
    public static final ValueType<String> TEXT =
            new ValueType<>("some text", text -> Optional.of(text).filter(value -> !value.isEmpty()));

    public static final ValueType<Boolean> BOOLEAN = new ValueType<>(
            "true or false",
            text -> Optional.of(text.toLowerCase(Locale.ROOT))
                    .filter(word -> word.equals("true") || word.equals("false"))
                    .map(Boolean::valueOf));

    public static final ValueType<Double> RATIO = new ValueType<>(
            "a number from 0 to 1, such as 0.5", number(Double::valueOf, value -> value >= 0 && value <= 1));

    public static ValueType<Integer> intFrom(int least) {
        return intBetween(least, Integer.MAX_VALUE);
    }

    public static ValueType<Integer> intBetween(int least, int most) {
        return new ValueType<>(
                "a whole number from " + least + " to " + most,
                number(Integer::valueOf, value -> value >= least && value <= most));
    }

    public static ValueType<Long> longFrom(long least) {
        return new ValueType<>(
                "a whole number from " + least + " to " + Long.MAX_VALUE,
                number(Long::valueOf, value -> value >= least));
    }

    public static ValueType<String> oneOf(String... words) {
        return new ValueType<>(
                String.join(" or ", words), text -> Optional.of(text).filter(List.of(words)::contains));
    }

    /** One or more of the words, with commas between them. */
    public static ValueType<List<String>> someOf(String... words) {
        return new ValueType<>(
                "one or more of " + String.join(" and ", words) + ", separated by commas",
                text -> Optional.of(items(text))
                        .filter(items -> !items.isEmpty() && List.of(words).containsAll(items)));
    }

    /** Splits a list at its commas. */
    public static List<String> items(String text) {
        return stream(text.split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    private static <N> Function<String, Optional<N>> number(Function<String, N> parse, Predicate<N> inRange) {
        return text -> {
            try {
                return Optional.of(parse.apply(text)).filter(inRange);
            } catch (NumberFormatException e) {
                return Optional.empty();
            }
        };
    }
}
