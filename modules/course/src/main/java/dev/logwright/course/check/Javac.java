package dev.logwright.course.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.course.catalog.CourseException;
import dev.logwright.course.catalog.Source;
import dev.logwright.course.trial.Detail;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** The JDK's compiler, run in this JVM. One instance keeps the class path's jars open, so later runs are quick. */
public final class Javac {
    private static final int MAX_ERRORS = 3;
    private static final int RELEASE = 17;

    private final Workspace workspace;
    private @Nullable StandardJavaFileManager files;

    Javac(Workspace workspace) {
        this.workspace = workspace;
    }

    public static JavaCompiler compiler() {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new CourseException(
                    "this Java has no compiler. Install a JDK, 17 or later, and set JAVA_HOME to it.");
        }
        return compiler;
    }

    public static JavaFileObject inMemory(Source source) {
        return new SimpleJavaFileObject(source.file().toUri(), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return source.text();
            }
        };
    }

    /**
     * Compiles against the reference.
     *
     * @param helpers folders whose sources are compiled too, if these use them
     * @return the first few errors; none if it worked
     */
    synchronized List<Detail> compile(List<Source> sources, List<Path> helpers, Path output) throws IOException {
        if (sources.isEmpty()) {
            return List.of();
        }
        if (files == null) {
            files = compiler().getStandardFileManager(null, Locale.ROOT, UTF_8);
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, workspace.classPath());
        }
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, helpers);
        files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        var log = new StringWriter();
        List<JavaFileObject> units = sources.stream().map(Javac::inMemory).toList();
        if (compiler().getTask(log, files, diagnostics, options(), null, units).call()) {
            return List.of();
        }
        return describeErrors(diagnostics, log.toString());
    }

    private static List<String> options() {
        List<String> options = new ArrayList<>(List.of("-g", "-parameters", "-proc:none", "-Xprefer:source"));
        // A later JDK must refuse what Maven would. On 17 itself the option only costs time.
        if (Runtime.version().feature() > RELEASE) {
            options.addAll(List.of("--release", String.valueOf(RELEASE)));
        }
        return options;
    }

    private List<Detail> describeErrors(DiagnosticCollector<JavaFileObject> diagnostics, String log)
            throws IOException {
        var errors = diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .toList();
        if (errors.isEmpty()) {
            return List.of(new Detail(
                    "Error",
                    "The compiler gave up. " + log.strip().lines().findFirst().orElse("")));
        }
        List<Detail> details = new ArrayList<>();
        for (var error : errors.subList(0, Math.min(errors.size(), MAX_ERRORS))) {
            String message = error.getMessage(Locale.ROOT).replaceAll("\\b(java|dev)(\\.[a-z]+)+\\.(?=[A-Z])", "");
            details.add(new Detail("Error", message + place(error)));
        }
        if (errors.size() > MAX_ERRORS) {
            details.add(
                    new Detail("And", errors.size() - MAX_ERRORS + " more. Mend the first; the rest may go with it."));
        }
        return details;
    }

    private String place(Diagnostic<? extends JavaFileObject> error) throws IOException {
        if (error.getSource() == null || error.getPosition() == Diagnostic.NOPOS) {
            return "";
        }
        String text = error.getSource().getCharContent(true).toString();
        int position = (int) Math.min(error.getPosition(), text.length());
        String before = text.substring(text.lastIndexOf('\n', position - 1) + 1, position)
                .stripLeading();
        String after = text.substring(position).lines().findFirst().orElse("");
        String margin = "> " + error.getLineNumber() + " | ";
        return "\n" + workspace.relative(Path.of(error.getSource().toUri())) + ":" + error.getLineNumber()
                + "\n" + margin + before.replace('\t', ' ') + after
                + "\n" + " ".repeat(margin.length() + before.length()) + "^";
    }
}
