package dev.logwright.course.authoring;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.logwright.course.catalog.CourseException;
import dev.logwright.course.catalog.Source;
import dev.logwright.course.check.Javac;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;

/** What javac's parser says about a source: where its methods are, and which imports it uses. Lines count from 1. */
final class Syntax {
    private static final Pattern JAVADOC_REFERENCE =
            Pattern.compile("\\{@(?:link|linkplain|value)[\\s*]+([^}]*)}|@(?:throws|exception|see)\\s+(\\S+)");

    /** A method that is not a constructor, with the lines of its braces. */
    record Body(String method, long open, long close, long lastStatement) {}

    private final Source source;
    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final List<Body> bodies = new ArrayList<>();
    private final List<Body> constructors = new ArrayList<>();
    private final Set<String> names = new TreeSet<>();

    Syntax(Source source) {
        this.source = source;
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        var task = (JavacTask) Javac.compiler()
                .getTask(null, null, diagnostics, List.of("-proc:none"), null, List.of(Javac.inMemory(source)));
        try {
            unit = task.parse().iterator().next();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (var problem : diagnostics.getDiagnostics()) {
            if (problem.getKind() == Diagnostic.Kind.ERROR) {
                throw new CourseException(
                        source.file(),
                        "is not valid Java, with or without its marked regions: " + problem.getMessage(Locale.ROOT)
                                + ". Does each region hold whole statements or members?");
            }
        }
        positions = Trees.instance(task).getSourcePositions();
        new Reader().scan(unit.getTypeDecls(), null);
        JAVADOC_REFERENCE
                .matcher(source.text())
                .results()
                .forEach(reference -> names.addAll(List.of(reference.group().split("\\W+"))));
    }

    /** Returns the innermost method whose body holds the line. */
    Optional<Body> methodAt(int line) {
        return bodies.stream().filter(body -> holds(body, line)).reduce((outer, inner) -> inner);
    }

    boolean isInConstructor(int line) {
        return constructors.stream().anyMatch(body -> holds(body, line));
    }

    /** Returns the lines, as text, of the imports that neither the code nor its Javadoc needs. */
    List<String> unusedImports() {
        List<String> lines = source.text().lines().toList();
        return unit.getImports().stream()
                .filter(each -> !simpleName(each).equals("*") && !names.contains(simpleName(each)))
                .map(each -> lines.get((int) firstLine(each) - 1))
                .toList();
    }

    private static String simpleName(ImportTree each) {
        return each.getQualifiedIdentifier().toString().replaceFirst(".*\\.", "");
    }

    private static boolean holds(Body body, int line) {
        return body.open() < line && line < body.close();
    }

    private long firstLine(Tree tree) {
        return unit.getLineMap().getLineNumber(positions.getStartPosition(unit, tree));
    }

    private long lastLine(Tree tree) {
        return unit.getLineMap().getLineNumber(positions.getEndPosition(unit, tree) - 1);
    }

    private final class Reader extends TreeScanner<Void, Void> {
        @Override
        public Void visitMethod(MethodTree method, Void unused) {
            BlockTree block = method.getBody();
            if (block != null) {
                long last = block.getStatements().stream()
                        .mapToLong(Syntax.this::lastLine)
                        .max()
                        .orElse(0);
                var body = new Body(method.getName().toString(), firstLine(block), lastLine(block), last);
                (method.getReturnType() == null ? constructors : bodies).add(body);
            }
            return super.visitMethod(method, null);
        }

        @Override
        public Void visitIdentifier(IdentifierTree identifier, Void unused) {
            names.add(identifier.getName().toString());
            return null;
        }
    }
}
