import io.tilefuse.api.RasqlException;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.crs.Transform;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Answers checks/projections. A line has a system, some points in WGS 84 and some in that system, between tabs. The
 * answer has each set of points in the other system and then our WKT, or is "refused" and the reason.
 */
public final class Carry {
    public static void main(String[] arguments) {
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(line -> System.out.println(answer(line.split("\t"))));
    }

    private static String answer(String[] fields) {
        try {
            Crs crs = fields[0].startsWith("grid_mapping_name=") ? mapping(fields[0]) : ReferenceSystems.parse(fields[0]);
            Transform transform = Transform.between(ReferenceSystems.WGS84, crs);
            return String.join(
                    "\t", carry(transform, fields[1]), carry(transform.inverse(), fields[2]), ReferenceSystems.wkt(crs));
        } catch (RasqlException refusal) {
            return "refused\t" + refusal.getMessage().lines().findFirst().orElse("");
        }
    }

    private static Crs mapping(String text) {
        Map<String, Attribute> attributes = new HashMap<>();
        for (String pair : text.split(";")) {
            String[] parts = pair.split("=");
            attributes.put(
                    parts[0], Character.isLetter(parts[1].charAt(0)) ? Attribute.of(parts[1]) : Attribute.of(numbers(parts[1])));
        }
        return ReferenceSystems.ofGridMapping(attributes, 1).orElseThrow();
    }

    private static String carry(Transform transform, String points) {
        double[] numbers = numbers(points);
        StringJoiner carried = new StringJoiner(" ");
        for (int n = 0; n < numbers.length; n += 2) {
            double[] point = transform.apply(numbers[n], numbers[n + 1]);
            carried.add(point[0] + " " + point[1]);
        }
        return carried.toString();
    }

    private static double[] numbers(String text) {
        return Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
    }
}
