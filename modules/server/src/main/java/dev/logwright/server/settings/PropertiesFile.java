package dev.logwright.server.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.broker.settings.Spelling;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads Java's properties format as people really write it. {@link Properties} does the parsing. Around it, this
 * forgives what it would misread: a byte-order mark, spaces or a comment after a value, and the backslashes of a Windows
 * path.
 *
 * @param values each key's last value
 * @param warnings where the file may not mean what its writer thought
 */
public record PropertiesFile(Map<String, String> values, List<String> warnings) {
    private static final Pattern COMMENT_AFTER_VALUE = Pattern.compile("(?<!\\\\)\\h+#.*");

    /** A directory whose first backslash stands alone, and escapes nothing that needs it: {@code C:\kafka\logs}. */
    private static final Pattern WINDOWS_DIRECTORY = Pattern.compile(
            "((?:log\\.dirs?|dataDir|dataLogDir)\\h*[=:]\\h*)([^\\\\]*\\\\(?![\\\\ :=#!]|u\\p{XDigit}{4}).+)");

    /** Parses a file's bytes, or throws an {@link InvalidSettingException} that names the line. */
    public static PropertiesFile parse(byte[] bytes) {
        var file = new PropertiesFile(new LinkedHashMap<>(), new ArrayList<>());
        List<String> lines = decode(bytes).lines().toList();
        for (int next = 0; next < lines.size(); ) {
            int number = next + 1;
            String entry = file.tidy(number, lines.get(next++));
            while (continues(entry) && next < lines.size()) {
                entry += "\n" + file.tidy(next + 1, lines.get(next++));
            }
            file.add(number, entry);
        }
        return file;
    }

    private static String decode(byte[] bytes) {
        String start = HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 2));
        boolean hasUtf16Mark = start.equals("feff") || start.equals("fffe");
        String text;
        try {
            text = (hasUtf16Mark ? UTF_16 : UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            text = new String(bytes, ISO_8859_1);
        }
        if (text.indexOf('\0') >= 0) {
            throw new InvalidSettingException("this is not a text file of settings; save it as UTF-8");
        }
        return text.replace("\uFEFF", "");
    }

    private String tidy(int number, String line) {
        String text = trim(line);
        if (text.startsWith("#") || text.startsWith("!")) {
            return "";
        }
        Matcher comment = COMMENT_AFTER_VALUE.matcher(text);
        if (comment.find()) {
            warnings.add(
                    "line " + number + ": " + Spelling.quote(trim(comment.group()))
                            + " is read as a comment. Apache Kafka would take it as part of the value, so give it its own line");
            text = text.substring(0, comment.start());
        }
        Matcher directory = WINDOWS_DIRECTORY.matcher(text);
        return directory.matches() ? directory.group(1) + directory.group(2).replace("\\", "\\\\") : text;
    }

    /** A line goes on to the next if it ends in a backslash that is not itself escaped. */
    private static boolean continues(String entry) {
        return entry.replace("\\\\", "").endsWith("\\");
    }

    private void add(int number, String entry) {
        var parsed = new Properties();
        try {
            parsed.load(new StringReader(entry));
        } catch (IOException | IllegalArgumentException e) {
            throw new InvalidSettingException("line " + number
                    + ": \\u must be followed by four hexadecimal digits; write \\\\ or / for a backslash in a path");
        }
        for (String key : parsed.stringPropertyNames()) {
            String value = trim(parsed.getProperty(key, ""));
            String earlier = values.put(trim(key), value);
            if (earlier != null && !earlier.equals(value)) {
                warnings.add("line " + number + ": " + Spelling.quote(key) + " is set again; the later value counts");
            }
        }
    }

    /** Unlike {@code strip}, this also removes the no-break spaces that come with text copied from a web page. */
    private static String trim(String text) {
        return text.replaceAll("^\\h+|\\h+$", "");
    }
}
