import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.operation.union.UnaryUnionOp;
import org.locationtech.jts.simplify.TopologyPreservingSimplifier;
import org.locationtech.jts.triangulate.DelaunayTriangulationBuilder;

/** The JTS Topology Suite: unions, simplification, point location and triangulation. */
public class Main extends Bench {
    private final GeometryFactory factory = new GeometryFactory();
    private final List<Geometry> parcels = new ArrayList<>();
    private final List<Coordinate> sites = new ArrayList<>();

    Main() {
        Random random = new Random(11);
        for (int parcel = 0; parcel < 2500; parcel++) {
            double x = random.nextDouble() * 1000;
            double y = random.nextDouble() * 1000;
            Coordinate[] corners = new Coordinate[24];
            for (int i = 0; i < corners.length; i++) {
                corners[i] = new Coordinate(x + random.nextDouble() * 22, y + random.nextDouble() * 22);
            }
            parcels.add(factory.createMultiPointFromCoords(corners).convexHull());
        }
        for (int site = 0; site < 15000; site++) {
            sites.add(new Coordinate(random.nextDouble() * 1000, random.nextDouble() * 1000));
        }
    }

    @Override
    long round() {
        Geometry land = UnaryUnionOp.union(parcels);
        long hash = mix(land.getNumPoints(), Math.round(land.getArea()));
        hash = mix(hash, TopologyPreservingSimplifier.simplify(land, 2).getNumPoints());
        PreparedGeometry prepared = PreparedGeometryFactory.prepare(land);
        for (Coordinate site : sites) {
            hash = mix(hash, prepared.contains(factory.createPoint(site)) ? 1 : 0);
        }
        DelaunayTriangulationBuilder triangulation = new DelaunayTriangulationBuilder();
        triangulation.setSites(sites);
        return mix(hash, Math.round(triangulation.getEdges(factory).getLength()));
    }

    public static void main(String[] args) throws Exception {
        new Main().run(args);
    }
}
