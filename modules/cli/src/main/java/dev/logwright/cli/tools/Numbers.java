package dev.logwright.cli.tools;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Lists of brokers' or partitions' numbers, as people type them and as Kafka's tools print them. */
public final class Numbers {
    private Numbers() {}

    /** Reads different numbers with a separator between them, or throws the usage error for {@code flag}. */
    public static List<Integer> parse(Tool tool, String flag, String text, char separator) {
        var numbers = new ArrayList<Integer>();
        for (String item : text.split(Pattern.quote(String.valueOf(separator)), -1)) {
            if (!item.strip().matches("[0-9]{1,9}")) {
                throw tool.usage(flag + " has '" + item + "' where a number should be.");
            }
            int number = Integer.parseInt(item.strip());
            if (numbers.contains(number)) {
                throw tool.usage(flag + " has " + number + " twice in '" + text + "'.");
            }
            numbers.add(number);
        }
        return numbers;
    }

    public static String join(List<Integer> numbers) {
        return numbers.stream().map(String::valueOf).collect(joining(","));
    }
}
