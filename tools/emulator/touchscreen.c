/* A ten-finger touchscreen for the emulated device. It exists while this program runs, and reports
 * the raw input events that arrive on standard input. Both axes run from 0 to 9999. */
#include <err.h>
#include <fcntl.h>
#include <linux/uinput.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    static const struct uinput_abs_setup axes[] = {
        {ABS_X, {.maximum = 9999}},
        {ABS_Y, {.maximum = 9999}},
        {ABS_MT_SLOT, {.maximum = 9}},
        {ABS_MT_TRACKING_ID, {.maximum = 65535}},
        {ABS_MT_TOOL_TYPE, {.maximum = MT_TOOL_PALM}},
        {ABS_MT_POSITION_X, {.maximum = 9999}},
        {ABS_MT_POSITION_Y, {.maximum = 9999}},
    };
    static const struct uinput_setup identity = {.id.bustype = BUS_VIRTUAL, .name = "Test panel"};

    int device = open("/dev/uinput", O_WRONLY);
    int failed = ioctl(device, UI_SET_PROPBIT, INPUT_PROP_DIRECT) | ioctl(device, UI_SET_EVBIT, EV_ABS) |
                 ioctl(device, UI_SET_EVBIT, EV_KEY) | ioctl(device, UI_SET_KEYBIT, BTN_TOUCH);
    for (size_t i = 0; i < sizeof axes / sizeof *axes; i++)
        failed |= ioctl(device, UI_ABS_SETUP, &axes[i]);
    if (failed || ioctl(device, UI_DEV_SETUP, &identity) || ioctl(device, UI_DEV_CREATE))
        err(1, "cannot create the touchscreen");

    struct input_event event;
    while (fread(&event, sizeof event, 1, stdin) == 1)
        if (write(device, &event, sizeof event) < 0)
            err(1, "cannot report an event");
}
