package io.tilefuse.formats.jpeg;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.Damage;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.Pictures;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.picture.PixelTypes;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.type.NullSet;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JpegTest {
    private static byte[] write(BufferedImage image, boolean progressive) throws IOException {
        return Pictures.write(
                image,
                "jpeg",
                settings -> settings.setProgressiveMode(
                        progressive ? ImageWriteParam.MODE_DEFAULT : ImageWriteParam.MODE_DISABLED));
    }

    private static byte[] readByTheJdk(byte[] file) throws IOException {
        return Pictures.raw(ImageIO.read(new ByteArrayInputStream(file)));
    }

    @ParameterizedTest
    @ValueSource(ints = {BufferedImage.TYPE_BYTE_GRAY, BufferedImage.TYPE_3BYTE_BGR})
    void stripesMakeThePictureThatOnePassMakes(int kind) throws IOException {
        BufferedImage image = Pictures.sample(37, 700, kind);
        CellType type = PixelTypes.numbered(Atom.CHAR, image.getRaster().getNumBands());
        Encoder encoder = Formats.encoder("jpg", "", ArrayOutline.plain(type, Domain.ofExtents(37, 700), NullSet.NONE));
        byte[] file = Fixtures.encode(
                encoder, RawCells.over(Bytes.of(Pictures.raw(image)), type, Domain.ofExtents(700, 37)), 500);
        assertThat(readByTheJdk(file)).isEqualTo(readByTheJdk(write(image, false)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readsWhatLibjpegReadsAndRefusesDamage(boolean progressive) throws IOException {
        byte[] file = write(Pictures.sample(50, 30, BufferedImage.TYPE_3BYTE_BGR), progressive);
        assertThat(Fixtures.raw(Fixtures.decode(file, "", ""))).isEqualTo(readByTheJdk(file));
        Fixtures.assertRefused(
                () -> Fixtures.decode(Arrays.copyOf(file, file.length - 40), "", ""),
                ErrorCode.CONVERSION_FAILED,
                "damaged");
        Damage.survives(file, "a.jpg", 7, 150);
    }
}
