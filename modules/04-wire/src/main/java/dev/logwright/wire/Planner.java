package dev.logwright.wire;

import dev.logwright.runtime.Chunk;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Turns a Java record's declaration into its layout in one version. Every question about annotations and types is
 * settled here, once, so that reading and writing only follow the plan.
 */
final class Planner {
    private final int version;
    private final boolean flexible;

    Planner(int version, boolean flexible) {
        this.version = version;
        this.flexible = flexible;
    }

    StructLayout plan(Class<?> type) {
        Declaration declaration = Declaration.of(type);
        List<RecordComponent> components = declaration.components();
        @Nullable Object[] defaults = new Object[components.size()];
        var fields = new ArrayList<StructLayout.Field>();
        for (int place = 0; place < components.size(); place++) {
            RecordComponent component = components.get(place);
            Layout layout = layout(component.getGenericType(), component);
            if (isPresent(component)) {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                fields.add(new StructLayout.Field(component.getName(), place, accessor, layout, mayBeNull(component)));
            } else {
                defaults[place] = valueWhenAbsent(component, layout);
            }
        }
        return new StructLayout(declaration.constructor(), defaults, fields, flexible);
    }

    private Layout layout(Type type, RecordComponent component) {
        if (type == boolean.class) {
            return Scalar.BOOLEAN;
        } else if (type == byte.class) {
            return Scalar.INT8;
        } else if (type == short.class) {
            return Scalar.INT16;
        } else if (type == int.class || type == Integer.class) {
            return Scalar.INT32;
        } else if (type == long.class) {
            return Scalar.INT64;
        } else if (type == ErrorCode.class) {
            return Scalar.ERROR_CODE;
        } else if (type == UUID.class) {
            return Scalar.ID;
        } else if (type == String.class) {
            return new TextLayout(flexible, component.isAnnotationPresent(Abridged.class));
        } else if (type == ByteBuffer.class) {
            return new BytesLayout(flexible);
        } else if (type == Chunk.class) {
            return new RecordsLayout(flexible);
        } else if (type instanceof ParameterizedType list && list.getRawType() == List.class) {
            return new ArrayLayout(layout(list.getActualTypeArguments()[0], component), flexible);
        } else if (type instanceof Class<?> struct && struct.isRecord()) {
            return plan(struct);
        }
        throw mistake(component, "the wire has no form for " + type.getTypeName());
    }

    private boolean isPresent(RecordComponent component) {
        Since since = component.getAnnotation(Since.class);
        Until until = component.getAnnotation(Until.class);
        return (since == null || version >= since.value()) && (until == null || version <= until.value());
    }

    private boolean mayBeNull(RecordComponent component) {
        NullableSince since = component.getAnnotation(NullableSince.class);
        return isNullable(component) && (since == null || version >= since.value());
    }

    private static boolean isNullable(RecordComponent component) {
        boolean nullable =
                Declaration.of(component.getDeclaringRecord()).nullable().contains(component);
        if (nullable && !List.of(String.class, List.class, Chunk.class).contains(component.getType())) {
            throw mistake(component, "only strings, lists and chunks can be null");
        }
        return nullable;
    }

    /** Returns what a field reads as in a version that lacks it, by the rules on {@link Default}. */
    private static @Nullable Object valueWhenAbsent(RecordComponent component, Layout layout) {
        Default declared = component.getAnnotation(Default.class);
        if (layout instanceof Scalar scalar) {
            return scalar.parse(declared == null ? "0" : declared.value());
        } else if (declared != null && layout instanceof TextLayout) {
            return declared.value();
        } else if (declared != null || layout instanceof StructLayout || layout instanceof BytesLayout) {
            throw mistake(
                    component,
                    "there can be no default for " + component.getGenericType().getTypeName());
        } else if (isNullable(component)) {
            return null;
        } else if (layout instanceof TextLayout) {
            return "";
        }
        return layout instanceof ArrayLayout ? List.of() : Chunk.EMPTY;
    }

    private static IllegalArgumentException mistake(RecordComponent component, String problem) {
        return new IllegalArgumentException(
                component.getDeclaringRecord().getName() + "." + component.getName() + ": " + problem);
    }
}
