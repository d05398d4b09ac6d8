package io.tilefuse.ogc.xml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.ogc.ows.OwsParameters;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class XmlRequestTest {
    private static List<String> pairs(String xml) {
        OwsParameters parameters = XmlRequest.resolve(new OwsParameters(Map.of("request", List.of(xml))));
        return parameters.names().stream()
                .flatMap(name -> parameters.all(name).stream().map(value -> name + "=" + value))
                .toList();
    }

    @Test
    void getCoverageHasItsSubsetsAndExtensions() {
        assertThat(pairs("""
                <w:GetCoverage xmlns:w="http://www.opengis.net/wcs/2.0" service="WCS" version="2.0.1">
                  <w:Extension>
                    <RangeSubset>
                      <RangeItem><RangeComponent>red</RangeComponent></RangeItem>
                      <RangeItem><RangeInterval><startComponent>a</startComponent><endComponent>b</endComponent></RangeInterval></RangeItem>
                    </RangeSubset>
                    <ScaleToExtent><TargetAxisExtent><axis>Lat</axis><low>0</low><high>9</high></TargetAxisExtent></ScaleToExtent>
                    <outputCrs>EPSG:3857</outputCrs>
                    <Interpolation><globalInterpolation>bilinear</globalInterpolation></Interpolation>
                  </w:Extension>
                  <w:CoverageId>sst</w:CoverageId>
                  <w:DimensionTrim><w:Dimension>Lat</w:Dimension><w:TrimLow>-1e1</w:TrimLow></w:DimensionTrim>
                  <w:DimensionSlice><w:Dimension>time</w:Dimension><w:SlicePoint>2020-01</w:SlicePoint></w:DimensionSlice>
                  <w:format>image/tiff</w:format>
                </w:GetCoverage>"""))
                .containsExactly(
                        "coverageid=sst",
                        "format=image/tiff",
                        "interpolation=bilinear",
                        "outputcrs=EPSG:3857",
                        "rangesubset=red,a:b",
                        "request=GetCoverage",
                        "scaleExtent=Lat(0:9)",
                        "service=WCS",
                        "subset=Lat(-1e1,*)",
                        "subset=time(\"2020-01\")",
                        "version=2.0.1");
    }

    @Test
    void theOtherRequestsHaveTheirLists() {
        assertThat(pairs("<DescribeCoverage><CoverageId>a</CoverageId><CoverageId>b</CoverageId></DescribeCoverage>"))
                .contains("coverageid=a,b");
        assertThat(pairs("<ProcessCoverages><query><![CDATA[a < $1]]></query><extraParameter>5</extraParameter>"
                        + "</ProcessCoverages>"))
                .contains("query=a < $1", "1=5");
        assertThat(pairs("<ProcessCoveragesRequest service='WCPS' version='1.0.0'>"
                        + "<query><abstractSyntax>a</abstractSyntax></query></ProcessCoveragesRequest>"))
                .containsExactly("query=a", "request=ProcessCoverages");
        assertThat(pairs("<GetTile><DimensionNameValue name='time'>2020</DimensionNameValue></GetTile>"))
                .contains("time=2020");
    }

    @Test
    void whatIsNotUnderstoodIsRefused() {
        assertThatThrownBy(() -> pairs("<GetCoverage><Extension><Blur><by>2</by></Blur></Extension></GetCoverage>"))
                .hasMessageContaining("Blur");
        assertThatThrownBy(() -> pairs("<a>\n<b></a>")).hasMessageContaining("line 2");
        assertThatThrownBy(() -> pairs("<Extension>".repeat(10_000))).hasMessageContaining("depth");
    }
}
