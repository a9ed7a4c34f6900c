package dev.logwright.cli.server;

import dev.logwright.cli.InputFiles;
import dev.logwright.server.settings.PropertiesFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** A file of settings that a command was given. */
public final class SettingsFile {
    private SettingsFile() {}

    /** Returns its values, in a map that may be changed, and warns on {@code err} of lines that may be misread. */
    public static Map<String, String> read(Path file, PrintWriter err) throws IOException {
        PropertiesFile parsed = PropertiesFile.parse(InputFiles.read(file, "a file of settings", 1));
        parsed.warnings().forEach(warning -> err.println("warning: " + file + ", " + warning));
        return new LinkedHashMap<>(parsed.values());
    }
}
